#pragma once

// What a pilot makes of the things around it. It goes by their rules, and knows none by name.

#include "common/pilot/pathfinder.hpp"
#include "common/pilot/perception.hpp"

namespace gridfire {

/// Returns the first thing along the path that must be shot away, once it is near and in sight.
std::optional<Cell> obstacle_on(const Perception& seen, const CellPath& path);
/// How far the thing on the cell hurts a player when it breaks. It is zero for most.
Fixed blast_reach_of(const Perception& seen, Cell cell);

/// Returns the nearest cell without harm, for a pilot who stands on a harmful thing.
std::optional<Cell> safe_cell_near(const Perception& seen);

/// Returns the nearest thing in sight that is worth a touch: a chest, a key or a switch.
std::optional<Cell> prize_near(const Perception& seen);

}  // namespace gridfire
