#pragma once

#include "common/pilot/aim_control.hpp"
#include "common/pilot/flag_role.hpp"
#include "common/pilot/headway.hpp"

namespace gridfire {

/// Chooses where a pilot goes, from the mode's objective, its friends and its own needs.
class GoalPlanner {
 public:
  /// `taste` decides which weapons it prefers.
  GoalPlanner(std::uint64_t seed, std::uint64_t taste) : random_{seed}, taste_(taste) {}

  /// Call it on each spawn.
  void begin_life(const Perception& seen);
  Goal choose(const Perception& seen, BodyState own, const std::optional<AimTarget>& target, Pathfinder& paths);
  /// Avoids `goal` for a while, because no path leads there.
  void give_up(const Goal& goal, Tick now, Ticks time = 8s);

 private:
  [[nodiscard]] bool avoids(Vec place, Tick now) const;
  [[nodiscard]] std::optional<Goal> revive(const Perception& seen, const std::optional<AimTarget>& target) const;
  std::optional<Goal> fetch(const Perception& seen, BodyState own, bool fighting);
  /// A pilot that `leads` goes for the beacons although it has a leader.
  [[nodiscard]] std::optional<Goal> advance(const Perception& seen, bool leads = false) const;
  Goal roam(const Perception& seen, Pathfinder& paths);
  [[nodiscard]] std::optional<Goal> open_prize(const Perception& seen) const;
  Goal pursue(const Perception& seen, BodyState own, const std::optional<AimTarget>& target, Pathfinder& paths);
  Goal survive(const Perception& seen, BodyState own, const std::optional<AimTarget>& target, Pathfinder& paths);
  Goal head_for(const Perception& seen, Vec place, Pathfinder& paths);

  struct Avoided {
    Cell cell;
    Tick until;
  };

  Random random_;
  std::uint64_t taste_;
  Tick trades_at_;  ///< It trades no weapon before this, by when the last one that it dropped has gone.
  std::array<Avoided, 4> avoided_{};
  std::optional<Vec> lost_foe_;  ///< Where its last target went out of sight.
  std::optional<Vec> roam_to_;   ///< Where it roams to.
  Vec station_;                  ///< Its offset from whatever it guards.
  /// The last beacon that it headed for. It keeps to that one even if a detour brings another nearer.
  std::optional<Vec> beacon_;
  FlagRole flag_role_;
  std::optional<Vec> leg_;  ///< The end of the present leg of a long way.
  Tick rests_until_;
  /// Some duels have no end, as with a shield across a stream. A pilot that stalls on its duty stops for no fight.
  Headway duty_headway_{Headway::Terms{.patience = 90s, .drift = tiles(4), .near_enough = tiles(12)}};
  /// The way to some loot first leads so far off that the pilot turns back, again and again. It gives such loot up.
  Headway loot_headway_{Headway::Terms{.patience = 8s}};
};

}  // namespace gridfire
