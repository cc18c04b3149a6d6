#pragma once

#include "server/sim/world.hpp"

namespace gridfire {

/// Makes a slot for each of the map's pickups, and for those that enemies may drop.
void lay_out_pickups(World& world);

/// Respawns all of the map's pickups.
void restock_pickups(World& world);

/// Gives each pickup to a player who touches it and can use it, and respawns those that are due.
void step_pickups(World& world);

/// Sometimes drops a pickup where an enemy died. A boss always drops one.
void drop_loot(World& world, const Enemy& enemy);

}  // namespace gridfire
