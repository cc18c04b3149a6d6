#pragma once

#include "server/sim/world.hpp"

namespace gridfire {

/// Deals the players who are alive into at least two squads of about equal size. People are kept together, and those
/// who were assigned to the same team come first. It does nothing if everyone plays alone.
void form_squads(World& world);

/// The player's squad, itself included. It is empty for a player without one.
BoundedVector<const Player*, max_squad_size> squad_of(const World& world, const Player& player);

/// Whether the player or any of its squad is alive or down.
bool is_in_the_running(const World& world, const Player& player);

/// Whether somebody else of its squad is alive.
bool has_living_mate(const World& world, const Player& player);

}  // namespace gridfire
