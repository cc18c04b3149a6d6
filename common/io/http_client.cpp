#include "common/io/http_client.hpp"

#include <asio/ip/tcp.hpp>
#include <fmt/core.h>

#include <array>

#include "common/core/number_in.hpp"
#include "common/io/native_socket.hpp"

namespace gridfire {

std::optional<HttpAnswer> http_exchange(const Address& server, const HttpRequest& request, Duration limit) {
  asio::ip::tcp::endpoint endpoint;
  endpoint.resize(write_native_address(server, !server.is_v4(), endpoint.data()));
  asio::ip::tcp::iostream stream;
  stream.expires_after(limit);
  stream.connect(endpoint);
  // An answer to HTTP/1.0 is never chunked, and ends where the connection does.
  stream << fmt::format(
                "{} {} HTTP/1.0\r\nHost: {}\r\nConnection: close\r\nContent-Type: application/json\r\n"
                "Content-Length: {}\r\n\r\n{}",
                request.method, request.path, server.to_string(), request.json.size(), request.json)
         << std::flush;

  constexpr std::size_t max_bytes = std::size_t{1} << 20;
  std::string text;
  for (std::array<char, 4096> piece{}; stream && text.size() < max_bytes;) {
    stream.read(piece.data(), piece.size());
    text.append(piece.data(), stream.gcount());
  }
  const std::size_t head_end = text.find("\r\n\r\n");
  constexpr std::string_view shortest_head = "HTTP/1.0 200";
  if (head_end == std::string::npos || head_end < shortest_head.size() || stream.error() == asio::error::timed_out) {
    return std::nullopt;
  }
  const std::optional<int> status = number_in<int>(std::string_view(text).substr(shortest_head.size() - 3, 3));
  if (!status) return std::nullopt;
  return HttpAnswer{*status, text.substr(head_end + 4)};
}

}  // namespace gridfire
