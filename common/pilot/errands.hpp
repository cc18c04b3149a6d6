#pragma once

#include "common/pilot/flag_role.hpp"
#include "common/pilot/marksman.hpp"

namespace gridfire {

/// A pilot's head: where the mode, its friends and its own needs want it.
class Errands {
 public:
  explicit Errands(std::uint64_t seed) : random_{seed} {}

  /// Call it on each spawn.
  void begin_life(const Perception& seen);
  Errand choose(const Perception& seen, BodyState own, const std::optional<Quarry>& quarry, Wayfinder& ways);
  /// There is no way to `errand`, so it does something else for a while.
  void give_up(const Errand& errand, Tick now);

 private:
  [[nodiscard]] bool shuns(Vec place, Tick now) const;
  [[nodiscard]] std::optional<Errand> revive(const Perception& seen, const std::optional<Quarry>& quarry) const;
  std::optional<Errand> fetch(const Perception& seen, BodyState own, bool fighting);
  [[nodiscard]] std::optional<Errand> advance(const Perception& seen) const;
  Errand roam(const Perception& seen, Wayfinder& ways);

  struct Shunned {
    Cell cell;
    Tick until;
  };

  Random random_;
  std::array<Shunned, 4> shunned_{};
  std::optional<Vec> lost_foe_;  ///< Where its last quarry went out of sight.
  std::optional<Vec> stroll_;    ///< Where it roams to.
  Vec station_;                  ///< Its place beside whomever or whatever it guards.
  /// The beacon that it last made for. Going round a wall may bring another nearer, which must not turn it back.
  std::optional<Vec> beacon_;
  FlagRole flag_role_;
};

}  // namespace gridfire
