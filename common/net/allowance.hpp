#pragma once

#include <algorithm>

#include "common/core/time.hpp"

namespace gridfire {

/// A rate limit: up to `burst` at once, and then one each `interval`.
struct Allowance {
  int burst = 1;
  Duration interval = 1s;
  /// When all of the burst is there again.
  Instant restored = Instant::min();

  [[nodiscard]] bool has_one(Instant now) const { return restored <= now + interval * (burst - 1); }

  bool take(Instant now) {
    if (!has_one(now)) return false;
    restored = std::max(restored, now) + interval;
    return true;
  }
};

}  // namespace gridfire
