#pragma once

#include <fuzzer/FuzzedDataProvider.h>

#include <cstdlib>

#include "common/core/bytes.hpp"

namespace gridfire {

/// Makes a broken promise a finding, like a crash.
inline void require(bool promise) {
  if (!promise) std::abort();
}

inline Bytes take_bytes(FuzzedDataProvider& input, std::size_t most) {
  const std::string text = input.ConsumeRandomLengthString(most);
  return {text.begin(), text.end()};
}

/// Changes sound bytes a little or a lot, which gets further into a decoder than bytes that are made up.
inline void disturb(Bytes& bytes, FuzzedDataProvider& input) {
  if (input.ConsumeIntegralInRange(0, 3) == 3) bytes.resize(input.ConsumeIntegralInRange<std::size_t>(0, 1500));
  std::size_t at = input.ConsumeIntegral<std::uint16_t>() % (bytes.size() + 1);
  for (const std::uint8_t change : take_bytes(input, 1500)) {
    if (at < bytes.size()) bytes[at++] ^= change;
  }
}

}  // namespace gridfire
