#pragma once

#include "common/pilot/goal.hpp"

namespace gridfire {

/// A pilot's part in capture the flag, for one life.
class FlagRole {
 public:
  FlagRole() = default;
  /// `station` is its place beside its base, whenever it waits there.
  FlagRole(const Perception& seen, Vec station, Random& random);

  /// Returns nothing if the mode has no flags, or the pilot has no job with them.
  std::optional<Goal> choose(const Perception& seen, BodyState own);
  void leave_lane() { lane_.reset(); }

 private:
  Goal carry_home(const Perception& seen, Vec home);
  std::optional<Goal> contest(const Perception& seen, Vec home);

  Vec station_;
  Tick guards_until_;
  bool runner_ = false;      ///< It runs for the flag without stopping to fight.
  std::optional<Vec> lane_;  ///< A place on its way to the other side's flag.
  std::optional<Tick> home_with_flag_;
};

}  // namespace gridfire
