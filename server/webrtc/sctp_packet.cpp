#include "server/webrtc/sctp_packet.hpp"

#include "server/webrtc/network_order.hpp"

namespace gridfire {
namespace {

/// Both ends have the default of SDP's `sctp-port`.
constexpr std::uint16_t sctp_port = 5000;
constexpr std::size_t checksum_offset = 8;

/// Row n gives the remainder of a byte that n zero bytes follow, so that eight bytes are taken in one step.
constexpr auto crc32c_table = [] {
  std::array<std::array<std::uint32_t, 256>, 8> table{};
  for (std::uint32_t byte = 0; byte < 256; ++byte) {
    std::uint32_t remainder = byte;
    for (auto& row : table) {
      for (int bit = 0; bit < 8; ++bit) remainder = (remainder >> 1) ^ ((remainder & 1) != 0 ? 0x82f63b78 : 0);
      row[byte] = remainder;
    }
  }
  return table;
}();

std::uint32_t sctp_checksum(ByteView packet) {
  constexpr std::array<std::uint8_t, 4> zeros{};
  return crc32c(packet.subspan(sctp_header_size), crc32c(zeros, crc32c(packet.first(checksum_offset))));
}

}  // namespace

std::uint32_t crc32c(ByteView bytes, std::uint32_t so_far) {
  const auto& table = crc32c_table;
  std::uint32_t crc = ~so_far;
  for (; bytes.size() >= 8; bytes = bytes.subspan(8)) {
    crc = table[7][bytes[0] ^ (crc & 0xff)] ^ table[6][bytes[1] ^ (crc >> 8 & 0xff)] ^
          table[5][bytes[2] ^ (crc >> 16 & 0xff)] ^ table[4][bytes[3] ^ (crc >> 24)] ^ table[3][bytes[4]] ^
          table[2][bytes[5]] ^ table[1][bytes[6]] ^ table[0][bytes[7]];
  }
  for (const std::uint8_t byte : bytes) crc = (crc >> 8) ^ table[0][byte ^ (crc & 0xff)];
  return ~crc;
}

std::optional<SctpItem> next_item(ByteView& items) {
  FieldReader in(items);
  const std::uint16_t kind = read_be16(in);
  const std::size_t length = read_be16(in);
  if (length < chunk_header_size || length > items.size()) return std::nullopt;
  const ByteView whole = items.first(length);
  // A chunk's length leaves out the padding of its last parameter.
  items = items.subspan(std::min(items.size(), length + padding_after(length)));
  return SctpItem{kind, whole.subspan(chunk_header_size), whole};
}

std::optional<SctpPacket> read_sctp(ByteView packet) {
  FieldReader in(packet);
  const std::uint16_t source_port = read_be16(in);
  const std::uint16_t destination_port = read_be16(in);
  if (source_port != sctp_port || destination_port != sctp_port) return std::nullopt;
  const std::uint32_t tag = read_be32(in);
  // Of all the fields, the checksum alone has its lowest byte first.
  const std::uint64_t checksum = in.number(4);
  const ByteView chunks = in.rest();
  if (chunks.empty() || checksum != sctp_checksum(packet)) return std::nullopt;
  for (ByteView rest = chunks; !rest.empty();) {
    if (!next_item(rest)) return std::nullopt;
  }
  return SctpPacket{tag, chunks};
}

bool SctpWriter::add(ChunkType type, std::uint8_t flags, std::initializer_list<ByteView> parts) {
  std::size_t length = chunk_header_size;
  for (const ByteView part : parts) length += part.size();
  if (size_ + length > buffer_.size()) return false;
  FieldWriter out(ByteSpan(buffer_).subspan(size_));
  out.number(static_cast<std::uint8_t>(type), 1);
  out.number(flags, 1);
  write_be(out, length, 2);
  for (const ByteView part : parts) out.bytes(part);
  out.number(0, padding_after(length));
  size_ += out.written().size();
  return true;
}

ByteView SctpWriter::finish(std::uint32_t tag) {
  const ByteView packet = ByteView(buffer_).first(size_);
  FieldWriter out(buffer_);
  write_be(out, sctp_port, 2);
  write_be(out, sctp_port, 2);
  write_be(out, tag, 4);
  out.number(sctp_checksum(packet), 4);
  return packet;
}

}  // namespace gridfire
