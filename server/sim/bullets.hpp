#pragma once

#include "server/sim/world.hpp"

namespace gridfire {

/// Launches the shot's pellets. A player's are swept against the world as it was `lag` earlier, all the way.
void fire(World& world, EntityId shooter, Team team, const Shot& shot, Lag lag = {});

/// Flies every bullet for a tick and deals its hits. This tick's moment must have been recorded.
void step_bullets(World& world);

/// The player's bullets fly on for the side that fired them, and are nobody's.
void disown_bullets(World& world, Player& player);

}  // namespace gridfire
