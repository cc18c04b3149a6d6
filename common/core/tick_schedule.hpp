#pragma once

#include "common/core/time.hpp"

namespace gridfire {

/// When ticks are due. Each is reckoned from the start, so rounding never adds up.
class TickSchedule {
 public:
  /// A server that is further behind than this lets the time go, rather than race to catch up.
  static constexpr Duration max_lateness = 250ms;

  explicit TickSchedule(Instant start) : start_(start) {}

  /// When the next tick is due, or the one `later` after it.
  [[nodiscard]] Instant due(Ticks later = {}) const {
    return start_ + std::chrono::duration_cast<Duration>(taken_ + later);
  }

  /// Takes the tick that is due, and returns the time that was let go, if any.
  Duration take(Instant now) {
    const Duration skipped = now - due() > max_lateness ? now - due() : Duration::zero();
    if (skipped > Duration::zero()) *this = TickSchedule(now);
    // Whole seconds move into the start, which keeps the conversion far from overflow.
    if (++taken_ == 1s) *this = TickSchedule(due());
    return skipped;
  }

 private:
  Instant start_;
  Ticks taken_{};
};

}  // namespace gridfire
