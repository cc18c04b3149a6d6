#pragma once

// The transport's own framing is whole bytes, little-endian, so that payloads are opened and sealed where they lie.

#include <algorithm>
#include <array>
#include <cstring>

#include "common/core/bytes.hpp"

namespace gridfire {

/// The caller makes sure that there is room.
class FieldWriter {
 public:
  explicit FieldWriter(ByteSpan out) : out_(out) {}

  /// The lowest `size` bytes of `value`.
  void number(std::uint64_t value, std::size_t size) {
    for (std::size_t i = 0; i < size; ++i) out_[size_++] = static_cast<std::uint8_t>(value >> (8 * i));
  }
  void bytes(ByteView source) {
    std::ranges::copy(source, out_.subspan(size_, source.size()).begin());
    size_ += source.size();
  }

  [[nodiscard]] ByteSpan written() const { return out_.first(size_); }

 private:
  ByteSpan out_;
  std::size_t size_ = 0;
};

/// Reading past the end is sticky, and gives zeros and empty views.
class FieldReader {
 public:
  explicit FieldReader(ByteView in) : in_(in) {}

  ByteView bytes(std::size_t size) {
    ok_ = ok_ && size <= in_.size();
    if (!ok_) return {};
    const ByteView taken = in_.first(size);
    in_ = in_.subspan(size);
    return taken;
  }
  std::uint64_t number(std::size_t size) {
    std::uint64_t value = 0;
    const ByteView taken = bytes(size);
    for (std::size_t i = 0; i < taken.size(); ++i) value |= std::uint64_t{taken[i]} << (8 * i);
    return value;
  }
  ByteView rest() { return bytes(in_.size()); }

  [[nodiscard]] bool ok() const { return ok_; }

 private:
  ByteView in_;
  bool ok_ = true;
};

template <std::size_t Size>
std::array<std::uint8_t, Size> random_bytes(const Entropy& entropy) {
  std::array<std::uint8_t, Size> bytes{};
  entropy(bytes);
  return bytes;
}

inline std::uint64_t random_number(const Entropy& entropy) { return FieldReader(random_bytes<8>(entropy)).number(8); }

}  // namespace gridfire
