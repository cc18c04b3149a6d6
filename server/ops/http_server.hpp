#pragma once

#include <filesystem>
#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "common/core/address.hpp"
#include "server/ops/http_connections.hpp"

struct MHD_Response;

namespace gridfire {

using HttpHeaders = std::vector<std::pair<std::string, std::string>>;

/// A file that is kept open, and sent without being read into memory. A file that replaces it is never sent.
class HttpFile {
 public:
  /// Throws `Error`.
  HttpFile(const std::filesystem::path& path, const HttpHeaders& headers);

 private:
  friend class HttpServer;
  std::shared_ptr<MHD_Response> response_;
};

struct IncomingRequest {
  std::string_view path;
  Address remote;
  /// These two return nothing for what the request lacks.
  std::function<std::string_view(const char* name)> header;
  std::function<std::string_view(const char* name)> argument;
};

struct HttpResponse {
  int status = 200;
  std::string content_type = "text/plain; charset=utf-8";
  std::string body;
  HttpHeaders headers;
  /// This is sent in place of the three above.
  const HttpFile* file = nullptr;
};

/// Answers GET and HEAD, with one thread for all connections. A slow or idle client costs a descriptor and a small
/// buffer, keeps nobody out, and delays neither the game nor the destructor.
class HttpServer {
 public:
  /// A request's line and headers must fit in this, and it may have no body.
  static constexpr std::size_t max_request_bytes = 16 << 10;

  /// Runs on the server's thread, so it must not block.
  using Handler = std::function<HttpResponse(const IncomingRequest&)>;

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
