#include "common/net/handshake/plain_packet.hpp"

#include "common/net/fields.hpp"

namespace gridfire {
namespace {

constexpr std::string_view plain_magic = "GFR";

std::size_t least_size(PlainKind kind) {
  if (kind == PlainKind::hello) return hello_size;
  return kind == PlainKind::status_query ? status_query_size : plain_header_size;
}

}  // namespace

ByteView write_plain_packet(const PlainPacket& packet, DatagramBuffer& buffer) {
  FieldWriter out(buffer);
  out.bytes(bytes_of(plain_magic));
  out.number(static_cast<std::uint8_t>(packet.kind), 1);
  out.number(packet.version, 2);
  out.number(packet.nonce, 8);
  out.bytes(packet.body);
  while (out.written().size() < least_size(packet.kind)) out.number(0, 1);
  return out.written();
}

std::optional<PlainPacket> read_plain_packet(ByteView datagram) {
  FieldReader in(datagram);
  if (text_of(in.bytes(plain_magic.size())) != plain_magic) return std::nullopt;
  PlainPacket packet;
  packet.kind = static_cast<PlainKind>(in.number(1));
  packet.version = static_cast<std::uint16_t>(in.number(2));
  packet.nonce = in.number(8);
  packet.body = in.rest();
  if (packet.kind > PlainKind::status_answer || datagram.size() < least_size(packet.kind) ||
      datagram.size() > max_datagram_size) {
    return std::nullopt;
  }
  return packet;
}

Bytes handshake_prologue(std::uint16_t version) {
  Bytes prologue(10);
  FieldWriter out(prologue);
  out.bytes(bytes_of("gridfire"));
  out.number(version, 2);
  return prologue;
}

}  // namespace gridfire
