#pragma once

#include <functional>
#include <span>
#include <string>
#include <vector>

#include "common/rules/thing_kind.hpp"
#include "server/mapfile/furnish.hpp"

namespace gridfire {

struct ReachOptions {
  /// The links that a mode signals by itself, which need no key or switch.
  std::vector<std::string> signalled;
  std::function<std::string(Cell)> name_of = cell_coordinates;
};

struct Reach {
  /// In the order of `Grid::cells`: whether a player can get there, from whichever spawn it starts.
  std::vector<bool> cells;
  /// Doors with no key, teleporters with no twin, and exits, flags, pickups and enemies that are out of reach.
  std::vector<std::string> problems;
};

/// Works out where players can get to, by walking, hopping, breaking, unlocking and teleporting, and unhurt. It counts
/// on a thing only if nothing that can happen to it closes the way, so the answer holds whatever has been broken or
/// used up. It takes about 30 ns a cell for each group of spawns that doors keep apart, of which it tries 8.
Reach reach_of(const Map& map, std::span<const ThingKind> kinds, const ReachOptions& options = {});

}  // namespace gridfire
