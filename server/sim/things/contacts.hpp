#pragma once

// What things do to the bodies that are on them or beside them.

#include "server/sim/world.hpp"

namespace gridfire {

/// A player in a bush shows for this long after it has fired or been hurt.
constexpr Ticks bush_rustle = 1s;

/// Lets players touch things and teleport, and sets off the floors that bodies stand on. Players must have moved, and
/// not yet have been indexed.
void step_contacts(World& world);

/// Whether the player stands in a thing that hides it from someone at `eye`.
inline bool is_concealed(const World& world, const Player& player, Vec eye) {
  constexpr Fixed seen_within = tiles(5, 2);
  const ThingKind* thing = world.thing_at(cell_of(player.place()));
  return thing != nullptr && thing->hides && world.now >= player.shows_until && !player.carrying &&
         !player.avatar.runner.airborne() && !within(player.place(), eye, seen_within);
}

/// Whether the enemy is being knocked or pulled over the edge of a thing that swallows it. Returns that thing's cell.
std::optional<Cell> pit_ahead_of(const World& world, const Enemy& enemy);

}  // namespace gridfire
