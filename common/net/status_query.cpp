#include "common/net/status_query.hpp"

#include "common/net/handshake/plain_packet.hpp"

namespace gridfire {

static_assert(plain_header_size + max_status_size <= status_query_size);

Bytes status_query(std::uint64_t nonce) {
  DatagramBuffer buffer;
  const ByteView query = write_plain_packet({.kind = PlainKind::status_query, .nonce = nonce}, buffer);
  return {query.begin(), query.end()};
}

std::optional<StatusAnswer> read_status_answer(ByteView datagram) {
  const auto packet = read_plain_packet(datagram);
  if (!packet || packet->kind != PlainKind::status_answer || packet->body.size() > max_status_size) return std::nullopt;
  return StatusAnswer{.version = packet->version, .nonce = packet->nonce, .status = packet->body};
}

}  // namespace gridfire
