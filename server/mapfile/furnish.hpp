#pragma once

#include <functional>
#include <map>
#include <optional>
#include <string>

#include "server/mapfile/load.hpp"

namespace gridfire {

/// Gives text such as "x 2, y 6", as Tiled counts.
std::string cell_coordinates(Cell cell);

/// Searches the area that a marker was drawn as, for the cell nearest its centre that passes a test.
using MarkerArea = std::function<std::optional<Cell>(const std::function<bool(Cell)>& fits)>;

/// What a map's file says beyond its ground and markers.
struct AuthorsLayout {
  /// Says where a cell is in the author's terms, such as "cell C7".
  std::function<std::string(Cell)> name_of = cell_coordinates;
  /// The cells on which the author drew no floor, which are not taken for open ground. A format without art has none.
  std::vector<bool> bare_cells;
  /// The key is the marker's index.
  std::map<std::size_t, MarkerArea> areas;
};

/// Makes a map playable in every mode. Markers that players cannot reach, hops allowed for, are moved within their
/// areas, or else reported and removed. Then the spawns, pickups and flags that the map lacks are placed on its largest
/// open region, the same way every time. Last come the problems that `reach_of` finds with `things`. Throws `Error` if
/// there is nowhere to stand.
void furnish(LoadedMap& loaded, const AuthorsLayout& layout = {}, std::span<const ThingKind> things = {});

}  // namespace gridfire
