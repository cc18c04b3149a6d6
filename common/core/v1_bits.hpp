#pragma once

// Replays and map bundles of version 1 are packed this way. Their files exist, so this never changes.

#include <algorithm>
#include <bit>
#include <cstdint>
#include <cstring>
#include <string>

#include "common/core/bytes.hpp"

namespace gridfire {

/// Reads fields, lowest bit first. Failure is sticky, and every read after it gives zero.
class V1Bits {
 public:
  explicit V1Bits(ByteView bytes) : bytes_(bytes) {}

  /// `width` is at most 56.
  std::int64_t wide(int width) {
    const std::uint64_t value = peek() & ((std::uint64_t{1} << width) - 1);
    at_ += width;
    return ok() ? static_cast<std::int64_t>(value) : 0;
  }
  int number(int width, int highest = INT32_MAX) { return at_most(wide(width), highest); }
  bool flag() { return wide(1) != 0; }

  /// An Exp-Golomb code.
  int count(int highest, int order = 0) {
    const int zeros = std::min(std::countr_zero(peek()), 25 - order);
    const int tail = zeros + order;
    return at_most((wide(zeros + 1 + tail) >> (zeros + 1) | std::int64_t{1} << tail) - (1 << order), highest);
  }

  /// A `count` that stands for 0, -1, 1, -2, 2 and so on.
  int residual(int reach, int order = 0) {
    const int folded = count(2 * reach, order);
    return (folded >> 1) ^ -(folded & 1);
  }

  /// A length of `width` bits, and then the bytes, which may be anything.
  std::string text(int width, int longest) {
    std::string letters(number(width, longest), ' ');
    for (char& letter : letters) letter = static_cast<char>(wide(8));
    return letters;
  }

  void require(bool holds) { at_ = holds ? at_ : bytes_.size() * 8 + 1; }
  [[nodiscard]] bool ok() const { return at_ <= bytes_.size() * 8; }
  /// Whether all was read without failure, and only zero padding is left.
  [[nodiscard]] bool finished() const { return ok() && bytes_.size() * 8 - at_ < 8 && peek() == 0; }

 private:
  [[nodiscard]] std::uint64_t peek() const {
    static_assert(std::endian::native == std::endian::little);
    std::uint64_t word = 0;
    if (const std::size_t byte = at_ / 8; byte + sizeof word <= bytes_.size()) {
      std::memcpy(&word, &bytes_[byte], sizeof word);
    } else if (byte < bytes_.size()) {
      std::memcpy(&word, &bytes_[byte], bytes_.size() - byte);
    }
    return word >> (at_ % 8);
  }

  int at_most(std::int64_t value, int highest) {
    require(value <= highest);
    return ok() ? static_cast<int>(value) : 0;
  }

  ByteView bytes_;
  std::size_t at_ = 0;
};

}  // namespace gridfire
