#pragma once

#include "common/core/random.hpp"
#include "common/pilot/perception.hpp"
#include "common/pilot/skill.hpp"

namespace gridfire {

/// The foe that a pilot fights, as it was at the last scan.
struct AimTarget {
  Body body;
  Vec velocity;
  Tick seen;

  [[nodiscard]] Vec place_at(Tick now) const {
    return place_of(body.spot) + velocity * static_cast<int>(std::min<Ticks>(now - seen, 1s).count());
  }
};

/// Chooses a pilot's target and weapon, and aims with the errors of its skill.
class AimControl {
 public:
  AimControl(const Skill& skill, std::uint64_t seed) : skill_(skill), random_{seed}, taste_(scramble(seed)) {}

  /// Picks the target and the weapon.
  void scan(const Perception& seen, BodyState own);
  /// Sets the aim, the trigger and the choice of weapon. With no target it shoots at `obstacle`, or else looks along
  /// `input.heading`.
  void handle(const Perception& seen, Input& input, std::optional<Cell> obstacle);

  /// Drops the weapon in `slot`, to make room for one at its feet.
  void trade(std::uint8_t slot) { trades_ = wanted_slot_ = slot; }

  [[nodiscard]] std::uint64_t taste() const { return taste_; }
  [[nodiscard]] const std::optional<AimTarget>& target() const { return target_; }

 private:
  void change_weapon(const Perception& seen, Input& input);
  [[nodiscard]] std::uint8_t pick_slot(const Perception& seen, Fixed range) const;

  Skill skill_;
  Random random_;
  std::uint64_t taste_;  ///< This seed decides which weapons it prefers.
  std::optional<AimTarget> target_;
  Tick reacts_at_;
  Angle aim_ = straight_up;
  std::uint8_t wanted_slot_ = 0;
  Tick rearms_at_;
  std::uint8_t trades_ = 0;    ///< The slot that it is about to empty, or zero.
  bool keeps_shield_ = false;  ///< It was just revived, and a shot would end its protection.

  // These aiming errors last until `errs_until_`.
  Angle stray_;
  int lead_percent_ = 0;
  bool hesitates_ = false;
  Tick errs_until_;
};

}  // namespace gridfire
