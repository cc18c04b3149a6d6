#pragma once

#include "server/sim/match.hpp"

namespace gridfire {

// These functions decide who is in the match, and on which team. An order for a slot that does not exist is ignored.

void obey(World& world, const Enter& order);
void obey(World& world, const Leave& order);
void obey(World& world, const Spectate& order);
void obey(World& world, const Suspend& order);
void obey(World& world, const Assign& order);

/// Moves players until two teams differ by at most one: bots first, then the dead, then whoever came last. A player
/// who was assigned to its team stays.
void balance_teams(World& world);

}  // namespace gridfire
