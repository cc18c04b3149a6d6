#pragma once

#include <chrono>
#include <vector>

#include "common/map/map.hpp"

namespace gridfire {

/// The size of a cell in the pixels of the map's art.
PixelSize cell_size(const Map& map);

/// The most quads that `append_quads` gives for any one cell.
int most_quads(const Map& map, Depth depth);

/// Appends the quads of `cell`, which may lie beyond the edge, bottom first, as they are at `time`. Returns whether
/// they change with time.
bool append_quads(const Map& map, Cell cell, Depth depth, std::chrono::milliseconds time, std::vector<Quad>& quads);

}  // namespace gridfire
