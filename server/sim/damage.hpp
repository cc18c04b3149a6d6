#pragma once

#include "server/sim/world.hpp"

namespace gridfire {

/// Applies a hit to a living player or enemy or a breakable prop, and amends this tick's history frame, which must
/// exist. A shield stops it altogether. Once the match is over, and at a damage scale of zero, it counts as a hit but
/// does nothing.
void hurt(World& world, EntityId victim, const Attack& attack);

/// Ends an enemy by its own doing, which sets off its triggers but is nobody's kill.
void destroy(World& world, Enemy& enemy);

/// Kills an enemy that has gone into a pit, for whoever hurt it last. What it would do on breaking goes down with it.
void swallow(World& world, Enemy& enemy, Cell pit);

/// Returns what is left of `attack` for a body of `radius` that lies `way` from the centre of a blast. Damage and
/// knockback fall from full at the centre to a quarter at the rim.
Attack in_blast(Attack attack, Fixed blast_radius, Vec way, Fixed radius);

/// Whether knockback, pulls and stuns do nothing to the enemy.
bool stands_firm(const World& world, const Enemy& enemy);

}  // namespace gridfire
