#pragma once

#include "server/sim/world.hpp"

namespace gridfire {

/// Lets those whose turn it is think, and moves all that are awake.
void move_enemies(World& world);

/// Ends the wind-ups that are due. This tick's moment must have been recorded.
void release_attacks(World& world);

}  // namespace gridfire
