#pragma once

#include "server/sim/world.hpp"

namespace gridfire {

/// Sometimes adds a perk to what each chest that was opened on this tick has given.
void enrich_chests(World& world);

/// Leaves a dead player's weapons and newest perk on the ground.
void spill_belongings(World& world, Player& player);

/// Leaves two weapons of the best tier, two perks, health and ammunition round the cell.
void land_supplies(World& world, Cell cell);

}  // namespace gridfire
