#pragma once

#include "common/pilot/move_control.hpp"

namespace gridfire {

/// Plays one player on one map; make a new one for the next. The same seed and perceptions give the same inputs under
/// any compiler.
class Pilot {
 public:
  Pilot(Level level, std::uint64_t seed);

  /// Whether `steer` will read `Perception::bodies`, `shots` and `leader` at `now`. On most ticks they need not be
  /// gathered.
  [[nodiscard]] bool scans_at(Tick now) const { return now >= next_scan_; }

  /// Call it once a tick while the player is alive or crawls. `paths` may be shared by all the pilots on the map.
  Input steer(const Perception& seen, Pathfinder& paths);

 private:
  void scan(const Perception& seen, Pathfinder& paths);
  [[nodiscard]] bool wants_ability(const Perception& seen, BodyState own, bool in_danger) const;

  Random random_;
  Skill skill_;
  AimControl aim_control_;
  GoalPlanner planner_;
  MoveControl move_control_;
  bool uses_ability_ = false;
  Tick next_scan_ = Tick::min();
  std::optional<std::uint8_t> life_;
};

}  // namespace gridfire
