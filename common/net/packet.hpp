#pragma once

// The layout of a sealed packet. docs/reference/transport.md gives it byte by byte.

#include <optional>

#include "common/net/acks.hpp"
#include "common/net/fields.hpp"

namespace gridfire {

/// The lowest bits of numbers that the wire carries.
constexpr int packet_number_bits = 15;
constexpr int ack_number_bits = 16;
constexpr int stream_position_bits = 24;

/// A piece's position and size.
constexpr std::size_t piece_header_size = 5;

/// The part that is authenticated but not encrypted.
struct PacketHeader {
  PacketNumber number = 0;  ///< As read, only its lowest bits.
  /// Only towards the server: a client has one connection.
  std::optional<std::uint32_t> connection_id;

  [[nodiscard]] std::size_t size() const { return connection_id ? 6 : 2; }
};

enum class PacketSignal : std::uint8_t { none, close, challenge, echo };

struct PacketContents {
  Ack ack;  ///< As read, `newest` has only its lowest bits.
  PacketSignal signal = PacketSignal::none;
  std::uint64_t token = 0;          ///< Of a challenge or its echo.
  std::int64_t piece_position = 0;  ///< As read, only its lowest bits.
  ByteView piece;
  ByteView payload;

  [[nodiscard]] std::size_t size() const;
};

void write_packet_header(const PacketHeader& header, FieldWriter& out);
/// Nothing for a datagram that is not a sealed packet.
std::optional<PacketHeader> read_packet_header(ByteView datagram, bool at_server);

void write_packet_contents(const PacketContents& contents, FieldWriter& out);
std::optional<PacketContents> read_packet_contents(ByteView plain);

}  // namespace gridfire
