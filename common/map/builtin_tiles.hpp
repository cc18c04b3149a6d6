#pragma once

#include <chrono>
#include <vector>

#include "common/map/art.hpp"
#include "common/map/grid.hpp"

namespace gridfire {

constexpr PixelSize builtin_cell_size{64, 64};
/// A shore in the shade: meadow, four quarters of water, and a shadow.
constexpr int most_builtin_quads = 6;

/// Appends the pieces of `maps/tiles/builtin.png` that draw `cell`, which may lie beyond the edge, bottom first.
/// Returns whether they change with time.
bool append_builtin_quads(const Grid& grid, Cell cell, std::chrono::milliseconds time, std::vector<Quad>& quads);

}  // namespace gridfire
