#pragma once

#include <algorithm>

#include "common/core/time.hpp"

namespace gridfire {

/// Says when each frame begins. Deadlines lie one period apart, so the time that a frame or a wake-up takes does not
/// add up. After a frame that overran, the next begins at once and sets a new beat: lost frames are never made up.
class FramePacer {
 public:
  /// Returns the next frame's deadline. Call it once a frame, when the frame has been shown.
  Instant advance(Instant now, int frames_per_second) {
    return due_ = std::max(due_ + Duration(1s) / frames_per_second, now);
  }

 private:
  Instant due_;
};

}  // namespace gridfire
