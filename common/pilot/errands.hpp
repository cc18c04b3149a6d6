#pragma once

#include "common/core/random.hpp"
#include "common/pilot/marksman.hpp"
#include "common/pilot/wayfinder.hpp"

namespace gridfire {

/// Somewhere that a pilot wants to be.
struct Errand {
  Vec place;
  Fixed slack = tiles(1, 4);  ///< This near is near enough.
  bool pressing = false;      ///< It shoots on the run, and does not stop to fight.
  bool optional = false;      ///< It is not worth a long way round.

  [[nodiscard]] bool done_at(Vec here) const { return within(here, place, slack); }
};

/// A pilot's head: where the mode, its friends and its own needs want it.
class Errands {
 public:
  explicit Errands(std::uint64_t seed) : random_{seed} {}

  /// Call it on each spawn.
  void begin_life(const Perception& seen);
  Errand choose(const Perception& seen, Looks own, const std::optional<Quarry>& quarry, Wayfinder& ways);
  /// There is no way to `errand`, so it does something else for a while.
  void give_up(const Errand& errand, Tick now);

 private:
  [[nodiscard]] bool shuns(Vec place, Tick now) const;
  [[nodiscard]] std::optional<Errand> revive(const Perception& seen, const std::optional<Quarry>& quarry) const;
  std::optional<Errand> fetch(const Perception& seen, Looks own, bool fighting);
  [[nodiscard]] std::optional<Errand> advance(const Perception& seen) const;
  std::optional<Errand> carry_flag_home(const Perception& seen);
  std::optional<Errand> contest_flags(const Perception& seen);
  Errand roam(const Perception& seen, Wayfinder& ways);

  struct Shunned {
    Cell cell;
    Tick until;
  };

  Random random_;
  std::array<Shunned, 4> shunned_{};
  std::optional<Vec> lost_foe_;  ///< Where its last quarry went out of sight.
  std::optional<Vec> stroll_;    ///< Where it roams to.
  std::optional<Vec> lane_;      ///< A place on its way to the other side's flag.
  Vec station_;                  ///< Its place beside whomever or whatever it guards.
  Tick guards_until_;
  bool runner_ = false;  ///< It makes for the flag without stopping to fight.
  /// The beacon that it last made for. Going round a wall may bring another nearer, which must not turn it back.
  std::optional<Vec> beacon_;
  std::optional<Tick> home_with_flag_;
};

}  // namespace gridfire
