#pragma once

// The packets that come before there are keys. Their header is the same in every version, so that any two programs
// can tell each other which they speak.

#include <optional>

#include "common/net/datagram.hpp"

namespace gridfire {

enum class PlainKind : std::uint8_t { hello, cookie, response, wrong_version, busy, status_query, status_answer };

struct PlainPacket {
  PlainKind kind = PlainKind::hello;
  std::uint16_t version = 0;  ///< The sender's.
  std::uint64_t nonce = 0;    ///< The client's, which an answer repeats so that it cannot be forged blindly.
  ByteView body;
};

constexpr std::size_t plain_header_size = 14;
/// Requests are padded to more than any answer, so that a forged sender gains nothing.
constexpr std::size_t hello_size = 128;
constexpr std::size_t status_query_size = 512;

using Cookie = std::array<std::uint8_t, 16>;
/// An ephemeral key and the client's first packet number.
constexpr std::size_t initiation_size = 40;
/// From here a connection can send a million packets a second for 100,000 years.
constexpr std::uint64_t max_first_packet_number = std::uint64_t{1} << 62;

/// Pads a request with zeros.
ByteView write_plain_packet(const PlainPacket& packet, DatagramBuffer& buffer);
/// Refuses a request that is not padded.
std::optional<PlainPacket> read_plain_packet(ByteView datagram);

/// Binds the handshake to this game and version.
Bytes handshake_prologue(std::uint16_t version);

}  // namespace gridfire
