#include "tests/support/http/mock_http.hpp"

#include <asio/io_context.hpp>
#include <asio/ip/tcp.hpp>
#include <asio/write.hpp>

#include <array>
#include <atomic>
#include <sstream>
#include <thread>

#include "common/core/error.hpp"
#include "common/io/native_socket.hpp"

namespace gridfire {
namespace {

using asio::ip::tcp;

tcp::endpoint endpoint_of(const Address& address) {
  return {asio::ip::make_address(address.ip_string()), address.port};
}

std::optional<HttpRequest> read_request(tcp::socket& connection) {
  std::string text;
  for (std::array<char, 1024> piece{};;) {
    asio::error_code error;
    text.append(piece.data(), connection.read_some(asio::buffer(piece), error));
    if (error) return std::nullopt;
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

void send_all(tcp::socket& connection, std::string_view text) {
  asio::error_code closed;
  asio::write(connection, asio::buffer(text), closed);
}

/// All sockets share one context, as each context takes three descriptors.
asio::io_context& test_context() {
  static asio::io_context context;
  return context;
}

}  // namespace

struct RawConnection::Socket : tcp::socket {
  using tcp::socket::socket;
};

RawConnection::RawConnection(const Address& server, const Address& from)
    : socket_(std::make_unique<Socket>(test_context(), endpoint_of(from))) {
  asio::error_code error;
  if (socket_->connect(endpoint_of(server), error)) throw Error("cannot connect: {}", error.message());
}

RawConnection::~RawConnection() = default;

void RawConnection::send(std::string_view text) const {
  socket_->non_blocking(false);
  send_all(*socket_, text);
}

const std::string& RawConnection::received() {
  socket_->non_blocking(true);
  for (std::array<char, 4096> piece{}; !closed_;) {
    asio::error_code error;
    received_.append(piece.data(), socket_->read_some(asio::buffer(piece), error));
    if (error == asio::error::would_block) break;
    closed_ = static_cast<bool>(error);
  }
  return received_;
}

bool RawConnection::closed() {
  received();
  return closed_;
}

struct MockHttpServer::Listening {
  tcp::acceptor acceptor{test_context(), tcp::v4()};
  std::atomic<bool> stopping = false;
  std::thread thread;
};

MockHttpServer::MockHttpServer(const Address& bind) : listening_(std::make_unique<Listening>()) {
  listening_->acceptor.bind(endpoint_of(bind));
  address_ = address_from(listening_->acceptor.local_endpoint().data());
}

// NOLINTNEXTLINE(bugprone-exception-escape): A test that cannot even open a socket may end here.
MockHttpServer::~MockHttpServer() {
  if (!listening_->thread.joinable()) return;
  listening_->stopping = true;
  // A last connection wakes the thread.
  asio::error_code refused;
  tcp::socket last(test_context());
  std::ignore = last.connect(endpoint_of(address_), refused);
  listening_->thread.join();
}

void MockHttpServer::open(Answer answer) {
  listening_->acceptor.listen(16);
  listening_->thread = std::thread([&self = *listening_, answer = std::move(answer)] {
    for (tcp::socket connection = self.acceptor.accept(); !self.stopping; connection = self.acceptor.accept()) {
      if (const std::optional<HttpRequest> request = read_request(connection)) {
        const auto [status, body] = answer(*request);
        send_all(connection,
                 fmt::format("HTTP/1.1 {} Mock\r\nContent-Length: {}\r\n\r\n{}", status, body.size(), body));
      }
      connection.close();
    }
  });
}

}  // namespace gridfire
