#pragma once

#include "server/sim/world.hpp"

namespace gridfire {

// What `campaign` and `horde` share: a party against the enemies.

/// When no more foes than this are left, they come looking and beacons point to them.
constexpr int most_stragglers = 5;
/// The most beacons for exits or aims.
constexpr std::size_t most_signposts = 6;

/// Sets how far the run has come, which decides the strength of enemies and the tier of weapons.
void set_stage(World& world, int stage);

/// Has everyone who is down respawn on the next tick.
void raise_the_fallen(World& world);

/// Brings up each downed player that a friend has stood by for long enough.
void step_revives(World& world);

/// Whether someone is down and nobody is left to help.
bool party_is_wiped(const World& world);

/// Shows the bosses' health, and adds beacons for bosses that are up and for the downed.
void describe_party(World& world);

/// Sends the party after a boss, which need not have seen it yet.
void describe_boss_hunt(World& world);

/// Adds beacons for the foes that will never come to the party.
void point_to_nests(World& world);

/// Adds beacons for the first few foes, and sends them looking if they are the last.
void point_to_foes(World& world);

}  // namespace gridfire
