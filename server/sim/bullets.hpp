#pragma once

#include "server/sim/world.hpp"

namespace gridfire {

/// Launches the pellets of a shot from the gun of a player or an enemy. For their whole flight, they are swept against
/// the world as it was `lag` earlier.
void fire(World& world, EntityId shooter, Team team, const Shot& shot, Lag lag = {}, int tier = 0);
/// Launches the pellets of a shot that an effect makes.
void fire_for_effect(World& world, const Shot& shot, const Occasion& occasion);

/// Flies every bullet for a tick, deals its hits, and runs the effects that are pending or follow from them. This
/// tick's history frame must have been recorded.
void step_bullets(World& world);

}  // namespace gridfire
