#pragma once

#include <memory>
#include <string>
#include <vector>

#include "common/core/ids.hpp"
#include "common/map/art.hpp"
#include "common/map/grid.hpp"

namespace gridfire {

constexpr int max_markers = 50'000;
constexpr int max_marker_name_bytes = 200;

enum class MarkerKind : std::uint8_t { spawn, enemy, pickup, flag, exit, hint };

/// Something that a map places on a cell.
struct Marker {
  MarkerKind kind = MarkerKind::spawn;
  Cell cell;
  /// Whose spawn or flag it is. A spawn of `none` is anyone's.
  Team team = Team::none;
  /// An enemy's kind in the rules (empty for any); "health", "ammo" or a weapon's name in the rules (empty for any
  /// weapon); the map that an exit leads to (empty for the end of the campaign); a hint's text.
  std::string name;

  friend bool operator==(const Marker&, const Marker&) = default;
};

struct Map {
  Grid grid;
  std::vector<Marker> markers;
  Art art;

  friend bool operator==(const Map&, const Map&) = default;
};

constexpr std::size_t max_map_title_bytes = 64;

struct NamedMap {
  /// The title that players see. No other map of the server has it, and it loads this map again.
  std::string name;
  std::shared_ptr<const Map> map;
};

}  // namespace gridfire
