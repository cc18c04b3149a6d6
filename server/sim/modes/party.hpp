#pragma once

#include "server/sim/world.hpp"

namespace gridfire {

// What `campaign` and `horde` share: a party against the enemies.

/// When no more foes than this are left, they come looking and beacons point to them.
constexpr int most_stragglers = 5;

/// Brings up each downed player that a friend has stood by for long enough.
void step_revives(World& world);

/// Whether someone is down and nobody is left to help.
bool party_is_wiped(const World& world);

/// Shows the bosses' health, and adds beacons for bosses that are up and for the downed.
void describe_party(World& world);

/// Adds beacons for the first few foes, and sends them looking if they are the last.
void point_to_foes(World& world);

}  // namespace gridfire
