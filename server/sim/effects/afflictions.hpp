#pragma once

// What effects do to one body. Each takes the id of a solid body, and does nothing to a kind that it does not suit.

#include "server/sim/world.hpp"

namespace gridfire {

/// Shield effects add up to no more than this.
constexpr int max_armour = 60;

/// The body loses `damage` twice a second. A second fire does not add to the first: the hotter and the longer count.
void burn(World& world, EntityId id, const Attack& cause, int damage, Ticks time);
void chill(World& world, EntityId id, Ticks time);
/// A player is stunned for a third of `time`, and a boss not at all.
void stun(World& world, EntityId id, Ticks time);
/// Moves the body along `velocity` for `time`. It does not move a boss.
void drag(World& world, EntityId id, Vec velocity, Ticks time);

// These say whether the body gained anything.

/// An amount below zero takes health away, but never the last of it.
bool heal(World& world, EntityId id, int amount);
bool add_armour(World& world, EntityId id, int amount);
/// Gives each weapon that the player carries this per cent of its full load, and at least a round.
bool refund(World& world, EntityId id, int per_cent);
bool recharge(World& world, EntityId id, Ticks time);

/// Lets fires burn and afflictions wear off, and gives players and enemies their pulses.
void step_afflictions(World& world);

}  // namespace gridfire
