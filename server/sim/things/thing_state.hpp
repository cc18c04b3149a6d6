#pragma once

#include <map>
#include <optional>
#include <set>
#include <vector>

#include "common/rules/terrain.hpp"
#include "server/sim/attack.hpp"

namespace gridfire {

/// Why a cell's thing changed.
enum class ThingMoment : std::uint8_t { set, broken, touch, signal, end };

struct ThingChange {
  Edit edit;
  ThingId was = ThingId::none;
  ThingMoment moment = ThingMoment::set;
  EntityId by = nobody;  ///< The player who broke or touched it.
};

/// What the server alone knows of the thing on one cell.
struct ThingWear {
  int damage = 0;
  Tick due = Tick::max();        ///< It breaks, ends or returns then.
  std::optional<Attack> broken;  ///< It is set while a thing that another's blast has broken waits for `due`.
};

/// A match's terrain, and what drives its edits. Memory and time follow the cells that have changed, and not the map.
struct ThingState {
  Terrain terrain;
  std::map<Cell, ThingId> altered;  ///< The cells that differ from the map.
  std::map<Cell, ThingWear> wear;
  std::set<std::pair<Tick, Cell>> timers;  ///< One for each `ThingWear::due`.
  std::map<std::string, std::vector<Cell>, std::less<>> links;
  std::vector<Cell> marked;  ///< The cells of the map's markers, in order. Nothing is built on them.
  ThingSet touchable;
  ThingSet acting;  ///< They have a trigger for those who stand on them.

  /// Those of the last tick, and any that orders have made since.
  std::vector<ThingChange> changes;
  std::size_t changes_of_last_tick = 0;
};

}  // namespace gridfire
