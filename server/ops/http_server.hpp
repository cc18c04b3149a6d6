#pragma once

#include <functional>
#include <memory>
#include <string>

#include "common/core/address.hpp"
#include "server/ops/http_connections.hpp"

namespace gridfire {

struct HttpResponse {
  int status = 200;
  std::string content_type = "text/plain; charset=utf-8";
  std::string body;
};

/// Answers GET and HEAD, with one thread for all connections. A slow or idle client costs a descriptor and a small
/// buffer, keeps nobody out, and delays neither the game nor the destructor.
class HttpServer {
 public:
  /// A request's line and headers must fit in this, and it may have no body.
  static constexpr std::size_t max_request_bytes = 16 << 10;

  /// Runs on the server's thread, so it must not block.
  using Handler = std::function<HttpResponse(std::string_view path)>;

  /// Throws `Error` if it cannot listen there. It takes under half of the descriptors that the process may open,
  /// whatever `limits` allows.
  HttpServer(const Address& bind, Handler handler, HttpLimits limits = {});
  ~HttpServer();

  [[nodiscard]] const Address& address() const;

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace gridfire
