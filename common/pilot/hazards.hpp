#pragma once

#include "common/pilot/perception.hpp"
#include "common/pilot/skill.hpp"

namespace gridfire {

/// The ground that enemies' warnings and shots show to be dangerous, as one pilot has noticed it.
class Hazards {
 public:
  /// The pilot overlooks some of them, as its skill has it. `seed` decides which, so that a second look is no help.
  Hazards(const Perception& seen, const Skill& skill, std::uint64_t seed);

  /// Returns how deep in them a player at `place` would be, which is zero if it is safe.
  [[nodiscard]] Fixed depth_at(Vec place) const;
  /// When the next bullet will hit the pilot, if it stays where it is.
  [[nodiscard]] std::optional<Ticks> next_hit() const { return next_hit_; }

 private:
  /// All within `radius` of a line.
  struct Lane {
    Vec from;
    Vec to;
    Fixed radius;
  };

  static Fixed depth_in(const Lane& lane, Vec place);
  void add(const Perception& seen, const Lane& lane);
  void watch(const Perception& seen, const Body& enemy);
  void watch(const Perception& seen, const SeenShot& shot);

  BoundedVector<Lane, 16> lanes_;
  std::optional<Ticks> next_hit_;
};

}  // namespace gridfire
