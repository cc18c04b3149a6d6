#pragma once

#include "server/sim/world.hpp"

namespace gridfire {

/// Makes a slot for each of the map's pickups, and for those that enemies may drop.
void lay_out_pickups(World& world);

/// Brings back every one of the map's.
void restock_pickups(World& world);

/// Hands pickups to the players on them who have a use for them, and brings back those that are due.
void step_pickups(World& world);

/// Now and then leaves something where an enemy died. A boss always does.
void drop_loot(World& world, const Enemy& enemy);

}  // namespace gridfire
