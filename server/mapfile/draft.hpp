#pragma once

#include "server/mapfile/furnish.hpp"

namespace gridfire {

/// A map as its file has it, before it is furnished.
struct MapDraft : LoadedMap {
  CellNamer name_of = cell_coordinates;
  /// Where a map with art of its own has none. Otherwise empty.
  std::vector<bool> bare_cells;
};

}  // namespace gridfire
