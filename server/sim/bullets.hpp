#pragma once

#include "server/sim/world.hpp"

namespace gridfire {

/// Launches the shot's pellets. For their whole flight, they are swept against the world as it was `lag` earlier.
void fire(World& world, EntityId shooter, Team team, const Shot& shot, Lag lag = {});

/// Flies every bullet for a tick and deals its hits. This tick's history frame must have been recorded.
void step_bullets(World& world);

/// The player's bullets keep flying and scoring for their team, but lose their owner.
void disown_bullets(World& world, Player& player);

}  // namespace gridfire
