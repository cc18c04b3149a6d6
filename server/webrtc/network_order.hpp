#pragma once

// STUN, DTLS and SCTP are big-endian, unlike the game's own transport.

#include "common/net/fields.hpp"

namespace gridfire {

inline std::uint64_t big_endian(ByteView bytes) {
  std::uint64_t value = 0;
  for (const std::uint8_t byte : bytes) value = value << 8 | byte;
  return value;
}

inline std::uint16_t read_be16(FieldReader& in) { return static_cast<std::uint16_t>(big_endian(in.bytes(2))); }
inline std::uint32_t read_be32(FieldReader& in) { return static_cast<std::uint32_t>(big_endian(in.bytes(4))); }

/// Writes the lowest `size` bytes of `value`.
inline void write_be(FieldWriter& out, std::uint64_t value, std::size_t size) {
  while (size-- > 0) out.number(value >> (8 * size), 1);
}

template <std::size_t Size>
std::array<std::uint8_t, Size> be_bytes(std::uint64_t value) {
  std::array<std::uint8_t, Size> bytes{};
  FieldWriter out(bytes);
  write_be(out, value, Size);
  return bytes;
}

/// STUN's attributes and SCTP's chunks are filled up with zeros to a multiple of four bytes.
constexpr std::size_t padding_after(std::size_t size) { return (4 - size % 4) % 4; }

}  // namespace gridfire
