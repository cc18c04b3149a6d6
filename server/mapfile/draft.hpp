#pragma once

#include "server/mapfile/furnish.hpp"

namespace gridfire {

/// A map as its file has it, before it is furnished.
struct MapDraft : LoadedMap {
  CellNamer name_of = cell_coordinates;
  /// Where the author drew no floor. Empty for a format without art.
  std::vector<bool> bare_cells;
};

}  // namespace gridfire
