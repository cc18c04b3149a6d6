#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>
#include <cstring>

#include "common/core/bytes.hpp"

namespace gridfire {

static_assert(std::endian::native == std::endian::little, "words are copied to and from the wire as they are");

constexpr std::uint64_t low_bits(std::uint64_t value, int count) { return value & ((std::uint64_t{1} << count) - 1); }

/// Packs fields into a span, lowest bit first. Running out of room is sticky, and writes nothing past the end.
class BitWriter {
 public:
  explicit BitWriter(ByteSpan out) : out_(out) {}

  /// `value` must fit in `count` bits, and `count` is at most 56.
  void write(std::uint64_t value, int count) {
    const std::size_t at = bits_ / 8;
    const int filled = static_cast<int>(bits_ % 8) + count;
    const std::uint64_t word = partial_ | value << (bits_ % 8);
    if (at + sizeof word <= out_.size()) [[likely]] {
      std::memcpy(out_.data() + at, &word, sizeof word);
    } else if (at < out_.size()) {
      std::memcpy(out_.data() + at, &word, out_.size() - at);
    }
    partial_ = word >> (filled & ~7);
    bits_ += count;
  }

  [[nodiscard]] std::size_t bits() const { return bits_; }
  [[nodiscard]] bool ok() const { return bits_ <= out_.size() * 8; }
  /// Returns what was written, padded with zeros to a whole byte, or nothing if it did not fit.
  [[nodiscard]] ByteView written() const { return ok() ? out_.first((bits_ + 7) / 8) : ByteSpan(); }

 private:
  ByteSpan out_;
  std::size_t bits_ = 0;
  std::uint64_t partial_ = 0;  ///< The bits of the byte that is not full yet.
};

/// Reads what `BitWriter` wrote. Failure is sticky, and every read after it gives zero.
class BitReader {
 public:
  explicit BitReader(ByteView in) : in_(in) {
    for (const std::uint64_t byte : in.last(std::min(in.size(), sizeof last_bytes_))) {
      last_bytes_ = last_bytes_ >> 8 | byte << 56;
    }
  }

  /// Returns at least the next 56 bits, with zeros for those past the end.
  [[nodiscard]] std::uint64_t peek() const {
    const std::size_t at = bits_ / 8;
    std::uint64_t word = 0;
    if (at + sizeof word <= in_.size()) [[likely]] {
      std::memcpy(&word, in_.data() + at, sizeof word);
    } else {
      word = at < in_.size() ? last_bytes_ >> 8 * (sizeof word - (in_.size() - at)) : 0;
    }
    return word >> (bits_ % 8);
  }

  std::uint64_t read(int count) {
    const std::uint64_t value = low_bits(peek(), count);
    bits_ += count;
    return ok() ? value : 0;
  }

  void fail() { bits_ = in_.size() * 8 + 1; }
  [[nodiscard]] bool ok() const { return bits_ <= in_.size() * 8; }
  [[nodiscard]] std::size_t bits_left() const { return ok() ? in_.size() * 8 - bits_ : 0; }
  /// Whether all was read without failure, and only zero padding is left.
  [[nodiscard]] bool finished() const { return ok() && bits_left() < 8 && peek() == 0; }

 private:
  ByteView in_;
  std::uint64_t last_bytes_ = 0;  ///< The last byte is the highest. Most of a short message is read from here.
  std::size_t bits_ = 0;
};

}  // namespace gridfire
