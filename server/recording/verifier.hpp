#pragma once

#include <cstdint>

#include "common/core/bytes.hpp"
#include "common/replay/limits.hpp"

namespace gridfire {

struct Verdict {
  std::int64_t ticks = 0;
  std::uint64_t state_hash = 0;  ///< After the last tick.
  int matches = 0;
  bool cut_short = false;  ///< The file ends in the middle of a block, as after a crash. All before it was checked.
};

/// Simulates a replay's inputs again. Throws `Error` if it is no replay, or names the tick at which a hash differs.
Verdict verify_replay(ByteView file);

}  // namespace gridfire
