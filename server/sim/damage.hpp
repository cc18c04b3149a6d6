#pragma once

#include "server/sim/world.hpp"

namespace gridfire {

/// A hit by a bullet, a blast or a bite.
struct Attack {
  EntityId attacker = nobody;
  Team team = Team::none;
  std::optional<WeaponId> weapon;  ///< A bite has none.
  std::uint8_t shot_number = 0;
  int damage = 0;  ///< Before difficulty and the damage scale are applied.
  Angle heading;
  Fixed knockback;
};

/// Applies a hit to a living player or enemy, and amends this tick's history frame, which must exist. A shield
/// stops it altogether. Once the match is over, and at a damage scale of zero, it counts as a hit but does nothing.
void hurt(World& world, EntityId victim, const Attack& attack);

}  // namespace gridfire
