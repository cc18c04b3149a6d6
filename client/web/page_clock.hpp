#pragma once

#include <emscripten/emscripten.h>

#include "common/core/time.hpp"

namespace gridfire {

/// The page's time. A browser may stop a hidden page for minutes. A host in that page stops with it, so while there is
/// one the clock leaves such gaps out, and neither side finds that the other has timed out.
class PageClock {
 public:
  Instant now() {
    const Instant time = at(emscripten_get_now());
    if (stops_with_page && time - last_ > longest_gap) {
      left_out_ += time - last_ - longest_gap;
      return last_ += longest_gap;
    }
    return last_ = time;
  }

  /// Converts a reading of `performance.now()`, or an event's time stamp.
  [[nodiscard]] Instant at(double milliseconds) const {
    return Instant(std::chrono::duration_cast<Duration>(1ms * milliseconds)) - left_out_;
  }

  bool stops_with_page = false;

 private:
  static constexpr Duration longest_gap = 500ms;

  Instant last_;
  Duration left_out_{};
};

}  // namespace gridfire
