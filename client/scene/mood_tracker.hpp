#pragma once

#include "client/audio/mixer.hpp"
#include "client/session/frame.hpp"
#include "client/session/hud_state.hpp"
#include "common/rules/match_status.hpp"

namespace gridfire {

/// Says whether a finished match is a defeat for the player. A spectator of a party is on its side.
bool is_defeat(const HudState& hud_state, const OwnState& own);

/// Chooses the music for a match. It reads only what the screen shows, so the music gives no hidden player away.
class MoodTracker {
 public:
  /// A level of danger lasts this long after its cause, so that the music does not flit between layers.
  static constexpr Duration fight_hold = 8s;
  static constexpr Duration peril_hold = 5s;

  /// The frame must have a map.
  Mood follow(const Frame& frame, const HudState& hud_state, Duration elapsed);

 private:
  Duration fight_left_{};
  Duration peril_left_{};
};

}  // namespace gridfire
