#pragma once

#include "common/core/random.hpp"
#include "common/pilot/perception.hpp"
#include "common/pilot/skill.hpp"

namespace gridfire {

/// The foe that a pilot fights, as it was at the last glance.
struct Quarry {
  Body body;
  Vec velocity;
  Tick seen;

  [[nodiscard]] Vec place_at(Tick now) const {
    return place_of(body.spot) + velocity * static_cast<int>(std::min<Ticks>(now - seen, 1s).count());
  }
};

/// The distance at which a pilot likes to fight with `weapon`.
Fixed favourite_range(const Weapon& weapon);

/// A pilot's hands: whom to shoot, with what, and how well.
class Marksman {
 public:
  Marksman(const Skill& skill, std::uint64_t seed) : skill_(skill), random_{seed}, taste_(scramble(seed)) {}

  /// Picks the quarry and the weapon.
  void glance(const Perception& seen, BodyState own);
  /// Sets the aim, the trigger and the choice of weapon. With no quarry it looks along `input.heading`.
  void handle(const Perception& seen, Input& input);

  [[nodiscard]] const std::optional<Quarry>& quarry() const { return quarry_; }

 private:
  [[nodiscard]] const Body* pick_foe(const Perception& seen) const;
  [[nodiscard]] std::uint8_t pick_slot(const Perception& seen, Fixed range) const;

  Skill skill_;
  Random random_;
  std::uint64_t taste_;  ///< Decides which weapons it is fond of.
  std::optional<Quarry> quarry_;
  Tick reacts_at_;
  Angle aim_ = straight_up;
  std::uint8_t wanted_slot_ = 0;
  Tick rearms_at_;
  bool lies_low_ = false;  ///< It was just revived, and a shot would end its protection.

  // Its present mistakes, which last until `errs_until_`.
  Angle stray_;
  int lead_percent_ = 0;
  bool hesitates_ = false;
  Tick errs_until_;
};

}  // namespace gridfire
