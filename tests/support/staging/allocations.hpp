#pragma once

#include <cstdint>

namespace gridfire {

/// Uses of `new`, by where they were called.
struct Allocations {
  std::int64_t ours = 0;
  /// SFML makes and frees a small guard whenever it binds a texture.
  std::int64_t in_shared_libraries = 0;
  std::int64_t bytes_held = 0;  ///< By all of them, less what has been deleted.
};

/// So far, on the calling thread. A program that links this gets an `operator new` that counts.
Allocations& allocations_on_thread();

}  // namespace gridfire
