#pragma once

#include <functional>
#include <string>

#include "server/mapfile/load.hpp"

namespace gridfire {

/// Says where a cell is in the terms of the map's author, such as "cell C7".
using CellNamer = std::function<std::string(Cell)>;

/// "x 2, y 6", as Tiled counts.
std::string cell_coordinates(Cell cell);

/// Makes a map playable in every mode. Markers that players cannot reach, hops allowed for, are reported and removed.
/// Then the spawns, pickups and flags that it lacks are placed on its largest open region, the same way every time.
/// Where the author drew a floor, the `bare_cells` around it are not taken for open ground. Throws `Error` if there is
/// nowhere to stand.
void furnish(LoadedMap& loaded, const CellNamer& name_of = cell_coordinates, const std::vector<bool>& bare_cells = {});

}  // namespace gridfire
