#include "tests/support/http/mock_http.hpp"

#include <netinet/in.h>
#include <sys/socket.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <cstring>
#include <sstream>

#include "common/core/error.hpp"
#include "common/io/native_socket.hpp"

namespace gridfire {
namespace {

sockaddr native_of(const Address& address) {
  sockaddr native{};
  write_native_address(address, false, &native);
  return native;
}

int tcp_socket_at(const Address& address) {
  const int descriptor = socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0);
  const sockaddr native = native_of(address);
  if (bind(descriptor, &native, sizeof native) != 0) throw Error("cannot bind: {}", std::strerror(errno));
  return descriptor;
}

std::optional<HttpRequest> read_request(int connection) {
  std::string text;
  for (std::array<char, 1024> piece{};;) {
    const ssize_t size = read(connection, piece.data(), piece.size());
    if (size <= 0) return std::nullopt;
    text.append(piece.data(), size);
    const std::size_t head_end = text.find("\r\n\r\n");
    if (head_end == std::string::npos) continue;
    constexpr std::string_view length_field = "Content-Length:";
    const std::size_t field = text.find(length_field);
    const std::size_t length = field < head_end ? std::stoul(text.substr(field + length_field.size())) : 0;
    HttpRequest request{.json = text.substr(head_end + 4)};
    std::istringstream(text) >> request.method >> request.path;
    if (request.json.size() >= length) return request;
  }
}

}  // namespace

RawConnection::RawConnection(const Address& server, const Address& from) : socket_(tcp_socket_at(from)) {
  const sockaddr native = native_of(server);
  if (connect(socket_, &native, sizeof native) != 0) throw Error("cannot connect: {}", std::strerror(errno));
}

RawConnection::~RawConnection() { close(socket_); }

void RawConnection::send(std::string_view text) const { ::send(socket_, text.data(), text.size(), MSG_NOSIGNAL); }

const std::string& RawConnection::received() {
  for (std::array<char, 4096> piece{}; !closed_;) {
    const ssize_t size = recv(socket_, piece.data(), piece.size(), MSG_DONTWAIT);
    if (size < 0 && errno == EAGAIN) break;
    closed_ = size <= 0;
    if (size > 0) received_.append(piece.data(), size);
  }
  return received_;
}

bool RawConnection::closed() {
  received();
  return closed_;
}

MockHttpServer::MockHttpServer(const Address& bind) : socket_(tcp_socket_at(bind)) {
  sockaddr native{};
  socklen_t size = sizeof native;
  getsockname(socket_, &native, &size);
  address_ = address_from(&native);
}

MockHttpServer::~MockHttpServer() {
  shutdown(socket_, SHUT_RDWR);
  if (thread_.joinable()) thread_.join();
  close(socket_);
}

void MockHttpServer::open(Answer answer) {
  listen(socket_, 16);
  thread_ = std::thread([this, answer = std::move(answer)] {
    for (int connection = 0; (connection = accept4(socket_, nullptr, nullptr, SOCK_CLOEXEC)) >= 0; close(connection)) {
      const std::optional<HttpRequest> request = read_request(connection);
      if (!request) continue;
      const auto [status, body] = answer(*request);
      const std::string text =
          fmt::format("HTTP/1.1 {} Mock\r\nContent-Length: {}\r\n\r\n{}", status, body.size(), body);
      ::send(connection, text.data(), text.size(), MSG_NOSIGNAL);
    }
  });
}

}  // namespace gridfire
