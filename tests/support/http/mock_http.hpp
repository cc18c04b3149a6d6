#pragma once

#include <functional>
#include <memory>
#include <string>

#include "common/core/address.hpp"
#include "common/io/http_client.hpp"

namespace gridfire {

/// A TCP connection on which a test sends exactly what it likes. IPv4 only.
class RawConnection {
 public:
  explicit RawConnection(const Address& server, const Address& from = Address::loopback());
  RawConnection(const RawConnection&) = delete;
  RawConnection& operator=(const RawConnection&) = delete;
  ~RawConnection();

  void send(std::string_view text) const;
  /// What has come so far.
  const std::string& received();
  /// Whether the server has closed it.
  bool closed();

 private:
  struct Socket;
  std::unique_ptr<Socket> socket_;
  std::string received_;
  bool closed_ = false;
};

/// Stands in for someone else's HTTP server. Until `open`, it holds its port and refuses connections. IPv4 only.
class MockHttpServer {
 public:
  /// It is called on another thread, with the body in `json` whatever its type.
  using Answer = std::function<HttpAnswer(const HttpRequest&)>;

  explicit MockHttpServer(const Address& bind = Address::loopback());
  MockHttpServer(const MockHttpServer&) = delete;
  MockHttpServer& operator=(const MockHttpServer&) = delete;
  ~MockHttpServer();

  void open(Answer answer);
  [[nodiscard]] const Address& address() const { return address_; }

 private:
  struct Listening;
  std::unique_ptr<Listening> listening_;
  Address address_;
};

}  // namespace gridfire
