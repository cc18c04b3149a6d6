#pragma once

#include "tests/support/arena/conditions.hpp"
#include "tests/support/arena/motion_audit.hpp"

namespace gridfire {

struct FeelTrial {
  Conditions conditions;
  bool lag_compensation = true;
  Duration length = 1min;
  int enemies = 12;
  /// Everyone has ten perks, dashes and hops, and players' hits chill and sometimes pull.
  bool full_builds = false;
};

struct FeelResult {
  Feel feel;
  MotionErrors motion;
  Share late_inputs;  ///< Of all inputs, those that were not at the server for their tick.
  int dropped = 0;
  double bytes_down_per_second = 0;  ///< For each player.
};

/// Four players stop, start and shoot at each other and at any enemies, in a map with pillars. Hits do no harm, so
/// nobody is knocked back.
FeelResult run_feel_trial(const FeelTrial& trial);

}  // namespace gridfire
