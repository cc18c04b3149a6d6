#pragma once

#include "server/sim/world.hpp"

namespace gridfire {

/// Runs the AI of the enemies whose turn it is, and moves all that are awake.
void move_enemies(World& world);

/// Ends the wind-ups that are due, and carries on the attacks under way. This tick's history frame must have been
/// recorded.
void release_attacks(World& world);

}  // namespace gridfire
