#pragma once

#include "server/sim/world.hpp"

namespace gridfire {

/// Fills `Lookups::spawns`. Where a map has too few for the mode, the cells of its flags and pickups serve too.
void gather_spawns(World& world);

/// Returns a free place away from opponents: at or near a spawn of the player's side, or beside a party that is under
/// way.
Vec choose_spawn(World& world, const Player& player);

/// Returns `wanted` if a player can stand there, or else the nearest such place within a few tiles.
std::optional<Vec> place_near(const Grid& grid, Vec wanted);

/// Keeps others from spawning on or near a player that is in no history frame yet.
void claim_place(World& world, const Player& player);

/// Returns the end of a random walk of `steps` cells, which also turns at every obstacle.
Cell stroll(const Grid& grid, Cell from, int steps, Random& random);

}  // namespace gridfire
