#pragma once

#include "common/pilot/goal_planner.hpp"
#include "common/pilot/hazards.hpp"

namespace gridfire {

/// Moves a pilot along a path, or round its target.
class MoveControl {
 public:
  MoveControl(const Skill& skill, std::uint64_t seed) : skill_(skill), random_{seed} {}

  /// Sets out for `goal`. Returns false if no path leads nearer to it.
  bool travel(const Perception& seen, const Goal& goal, Pathfinder& paths);
  /// Keeps its weapon's range from `target`, strafes, and backs away from whatever comes close.
  void duel(const Perception& seen, const AimTarget& target);
  /// Until the next scan, swerves from its course if that leads into a hazard or onto a friend, and times a hop over
  /// a bullet. Says whether it stands in a hazard.
  bool avoid(const Perception& seen, const Hazards& hazards);
  /// Sets the heading and the hop. Returns a thing that it has stopped for, and that should be shot.
  std::optional<Cell> step(const Perception& seen, Input& input);

 private:
  void cut_corners(const Grid& grid, Vec here);
  void walk_round_missed_hop(const Perception& seen, Pathfinder& paths);
  void follow_path(const Perception& seen);
  [[nodiscard]] std::optional<Angle> way_out(const Perception& seen, const Hazards& hazards) const;
  [[nodiscard]] std::optional<Angle> way_apart(const Perception& seen) const;
  std::optional<Cell> stop_for_obstacle(const Perception& seen);
  void break_free(const Perception& seen);

  Skill skill_;
  Random random_;
  std::optional<Angle> heading_;
  std::optional<Angle> swerve_;  ///< It overrides `heading_`.
  bool hops_ = false;
  std::optional<Tick> dodges_at_;

  std::optional<Goal> goal_;  ///< It is empty during a duel.
  CellPath path_;
  Cell path_goal_;
  Tick path_found_;
  bool crossing_ = false;  ///< The next cell of the path lies over water.
  std::optional<Cell> hopped_for_;

  int strafe_ = 0;  ///< -1, 0 or 1.
  Tick strafes_until_;

  // It has wanted to move since `anchored_at_`, and is still near `anchor_`.
  Vec anchor_;
  Tick anchored_at_;
  Tick escapes_until_;
};

}  // namespace gridfire
