#pragma once

#include "common/core/bytes.hpp"
#include "common/core/time.hpp"

namespace gridfire {

/// The monotonic clock.
Instant now();

/// The operating system's randomness, as an `Entropy`.
void system_entropy(ByteSpan out);
std::uint64_t random_number();

}  // namespace gridfire
