#pragma once

#include "common/core/bytes.hpp"
#include "common/core/time.hpp"

namespace gridfire {

/// The monotonic clock.
Instant now();

/// The operating system's randomness, as an `Entropy`.
void system_entropy(ByteSpan out);
std::uint64_t random_number();

/// Gives the heap's free pages back to the system.
void release_free_memory();

/// Raises this process's limit on open files and sockets to `count`. Throws `Error` if the system allows fewer.
void allow_open_files(int count);

}  // namespace gridfire
