#pragma once

#include "common/pilot/errands.hpp"

namespace gridfire {

/// A pilot's feet: they follow a trail, or circle a foe.
class Footwork {
 public:
  Footwork(const Skill& skill, std::uint64_t seed) : skill_(skill), random_{seed} {}

  /// Sets out for `errand`. False if there is no getting nearer to it.
  bool travel(const Perception& seen, const Errand& errand, Wayfinder& ways);
  /// Keeps its weapon's range from `quarry`, strafes, and backs away from whatever comes close.
  void duel(const Perception& seen, const Quarry& quarry);
  /// Times a hop over the shot of an enemy that is winding up.
  void watch_guns(const Perception& seen);
  /// Sets the heading and the hop.
  void step(const Perception& seen, Input& input);

 private:
  void cut_corners(const Grid& grid, Vec here);
  void follow_trail(const Perception& seen);
  void break_free(const Perception& seen);

  Skill skill_;
  Random random_;
  std::optional<Angle> heading_;
  bool hops_ = false;
  std::optional<Tick> dodges_at_;

  std::optional<Errand> errand_;  ///< None in a duel.
  Trail trail_;
  Cell trail_goal_;
  Tick trail_laid_;
  bool crossing_ = false;  ///< The next cell of the trail lies over water.

  int strafe_ = 0;  ///< -1, 0 or 1.
  Tick strafes_until_;

  // It has wanted to move since `anchored_at_`, and is still near `anchor_`.
  Vec anchor_;
  Tick anchored_at_;
  Tick bolts_until_;
};

}  // namespace gridfire
