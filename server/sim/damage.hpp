#pragma once

#include "server/sim/world.hpp"

namespace gridfire {

/// A hit by a bullet, a blast or a bite.
struct Blow {
  EntityId attacker = nobody;
  Team team = Team::none;
  std::optional<WeaponId> weapon;  ///< None for a bite.
  std::uint8_t shot_number = 0;
  int damage = 0;  ///< As the rules give it.
  Angle heading;
  Fixed knockback;
};

/// Deals a blow to a living player or enemy, and amends this tick's moment, which must have been recorded. A shield
/// stops it altogether. Once the match is over, and at a damage scale of zero, it counts as a hit but does nothing.
void hurt(World& world, EntityId victim, const Blow& blow);

}  // namespace gridfire
