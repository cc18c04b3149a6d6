#pragma once

#include <cstdint>

namespace gridfire {

/// Uses of `new`, by our code and by any library.
struct Allocations {
  std::int64_t count = 0;
  std::int64_t bytes_held = 0;  ///< By all of them, less what has been deleted.
};

/// So far, on the calling thread. A program that links this gets an `operator new` that counts.
Allocations& allocations_on_thread();

std::int64_t allocations_of(const auto& work) {
  const std::int64_t before = allocations_on_thread().count;
  work();
  return allocations_on_thread().count - before;
}

}  // namespace gridfire
