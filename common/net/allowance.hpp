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

  /// Takes all of `count`, or nothing.
  bool take(Instant now, int count = 1) {
    if (restored > now + interval * (burst - count)) return false;
    restored = std::max(restored, now) + interval * count;
    return true;
  }
};

}  // namespace gridfire
