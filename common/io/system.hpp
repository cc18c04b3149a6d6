#pragma once

#include <bitset>

#include "common/core/bounded.hpp"
#include "common/core/bytes.hpp"
#include "common/core/time.hpp"

namespace gridfire {

/// The monotonic clock.
Instant now();

/// The operating system's randomness, as an `Entropy`.
void system_entropy(ByteSpan out);
std::uint64_t random_number();

constexpr std::size_t most_awaited = 4;
using Descriptors = BoundedVector<int, most_awaited>;

/// Sleeps for `timeout`, or until there is something to read, and says on which. A negative descriptor is passed over.
std::bitset<most_awaited> wait_until_readable(const Descriptors& descriptors, Duration timeout);

/// Gives the heap's free pages back to the system.
void release_free_memory();

/// Raises this process's limit on open files and sockets to `count`. Throws `Error` if the system allows fewer.
void allow_open_files(int count);

}  // namespace gridfire
