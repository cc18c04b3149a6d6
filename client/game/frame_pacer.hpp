#pragma once

#include <algorithm>
#include <optional>

#include "common/core/time.hpp"

namespace gridfire {

/// Says when each frame begins. Deadlines lie one period apart, so the time that a frame or a wake-up takes does not
/// add up. After a frame that overran, the next begins at once and sets a new beat: lost frames are never made up.
class FramePacer {
 public:
  /// Returns the next frame's deadline. Call it once a frame, when the frame has been shown. At one frame a tick, the
  /// deadlines drift into step with `snapshot_by`, so that no snapshot waits for most of a frame to be drawn.
  Instant advance(Instant now, int frames_per_second, std::optional<Instant> snapshot_by = std::nullopt) {
    constexpr Duration most_drift = 500us;
    const Duration period = Duration(1s) / frames_per_second;
    due_ += period;
    if (snapshot_by && frames_per_second == ticks_per_second) {
      const Duration ahead = ((*snapshot_by - due_) % period + period) % period;
      due_ += std::clamp(ahead < period / 2 ? ahead : ahead - period, -most_drift, most_drift);
    }
    return due_ = std::max(due_, now);
  }

 private:
  Instant due_;
};

}  // namespace gridfire
