#include "common/net/packet.hpp"

namespace gridfire {
namespace {

// The first byte of the contents.
constexpr unsigned span_bits = 0x0f;
constexpr unsigned has_mask_bit = 0x10;
constexpr unsigned has_piece_bit = 0x20;
constexpr unsigned signal_shift = 6;

/// Milliseconds.
constexpr std::int64_t unknown_delay = 255;

bool has_token(PacketSignal signal) { return signal == PacketSignal::challenge || signal == PacketSignal::echo; }

std::size_t mask_size(const Ack& ack) { return ack.missing.any() ? ack.span / 8 : 0; }

}  // namespace

void write_packet_header(const PacketHeader& header, FieldWriter& out) {
  // The lowest bit is clear. Plain packets start with an odd byte.
  out.number(static_cast<std::uint64_t>(header.number) << 1, 2);
  if (header.connection_id) out.number(*header.connection_id, 4);
}

std::optional<PacketHeader> read_packet_header(ByteView datagram, bool at_server) {
  FieldReader in(datagram);
  const std::uint64_t first = in.number(2);
  PacketHeader header{.number = static_cast<PacketNumber>(first >> 1)};
  if (at_server) header.connection_id = static_cast<std::uint32_t>(in.number(4));
  if (!in.ok() || (first & 1) != 0 || datagram.size() > max_datagram_size) return std::nullopt;
  return header;
}

std::size_t PacketContents::size() const {
  return 4 + mask_size(ack) + (has_token(signal) ? 8 : 0) + (piece.empty() ? 0 : piece_header_size + piece.size()) +
         payload.size();
}

void write_packet_contents(const PacketContents& contents, FieldWriter& out) {
  const Ack& ack = contents.ack;
  const std::size_t mask_bytes = mask_size(ack);
  out.number(ack.span / 8 | (mask_bytes == 0 ? 0 : has_mask_bit) | (contents.piece.empty() ? 0 : has_piece_bit) |
                 static_cast<unsigned>(contents.signal) << signal_shift,
             1);
  out.number(ack.newest, ack_number_bits / 8);
  out.number(ack.delay ? std::clamp<std::int64_t>(*ack.delay / 1ms, 0, unknown_delay) : unknown_delay, 1);
  for (std::size_t i = 0; i < mask_bytes; ++i) {
    out.number((ack.missing >> (8 * i) & decltype(ack.missing)(0xff)).to_ulong(), 1);
  }
  if (has_token(contents.signal)) out.number(contents.token, 8);
  if (!contents.piece.empty()) {
    out.number(contents.piece_position, stream_position_bits / 8);
    out.number(contents.piece.size(), 2);
    out.bytes(contents.piece);
  }
  out.bytes(contents.payload);
}

std::optional<PacketContents> read_packet_contents(ByteView plain) {
  FieldReader in(plain);
  PacketContents contents;
  Ack& ack = contents.ack;
  const std::uint64_t flags = in.number(1);
  ack.span = static_cast<int>(flags & span_bits) * 8;
  ack.newest = static_cast<PacketNumber>(in.number(ack_number_bits / 8));
  const auto delay = static_cast<std::int64_t>(in.number(1));
  if (delay != unknown_delay) ack.delay = std::chrono::milliseconds(delay);
  if ((flags & has_mask_bit) != 0) {
    for (int bit = 0; bit < ack.span; bit += 8) ack.missing |= decltype(ack.missing)(in.number(1)) << bit;
  }
  contents.signal = static_cast<PacketSignal>(flags >> signal_shift);
  if (has_token(contents.signal)) contents.token = in.number(8);
  if ((flags & has_piece_bit) != 0) {
    contents.piece_position = static_cast<std::int64_t>(in.number(stream_position_bits / 8));
    contents.piece = in.bytes(in.number(2));
  }
  contents.payload = in.rest();
  if (!in.ok()) return std::nullopt;
  return contents;
}

}  // namespace gridfire
