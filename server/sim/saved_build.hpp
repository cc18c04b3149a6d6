#pragma once

#include "server/sim/match.hpp"

namespace gridfire {

/// Writes down a player's perks, ability and weapons by their names.
SavedBuild saved_build(std::string player, const Build& build, const Gunner& gunner, const Rules& rules);

/// Gives `entry` as much of a saved build as the rules still have. An ability that it has already stays.
void restore_build(Enter& entry, const SavedBuild& saved, const Rules& rules);

}  // namespace gridfire
