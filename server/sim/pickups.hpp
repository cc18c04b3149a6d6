#pragma once

#include "server/sim/world.hpp"

namespace gridfire {

/// Makes a slot for each of the map's pickups, and for those that enemies and players may drop.
void lay_out_pickups(World& world);

/// Respawns all of the map's pickups.
void restock_pickups(World& world);
/// Also replaces those that still lie there, with weapons of the present tier.
void renew_pickups(World& world);

/// Gives each pickup to a player who touches it and can use it, and respawns those that are due.
void step_pickups(World& world);

/// Sometimes drops a pickup where an enemy died. A boss always drops one.
void drop_loot(World& world, const Enemy& enemy);

/// Leaves an item on the ground for a while. If there is no room, the one that would vanish first makes way.
Pickup& drop_item(World& world, Cell cell, Item item);
/// Leaves the weapon that a player has let go of where it stands.
void drop_weapon(World& world, const Player& player, WeaponSlot slot);

/// Picks any weapon that players can carry but the starting one, or health if the rules have no other.
Item any_weapon(World& world);

/// Gives each carried weapon this per cent of its full load, rounded up, and says whether any had room.
bool reload(Avatar& avatar, const Rules& rules, int per_cent);

}  // namespace gridfire
