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

}  // namespace gridfire
