#pragma once

#include "common/map/tileset.hpp"

namespace gridfire {

constexpr PixelSize builtin_cell_size{tileset::side, tileset::side};
/// A shore by a wall has the floor, four quarters of skirt, four of water, a lily and a shadow.
constexpr int most_builtin_quads = 11;

/// Appends the pieces of a theme's picture that draw `cell`, which may lie beyond the edge, bottom first. Returns
/// whether they change with time.
bool append_builtin_quads(const Grid& grid, Cell cell, std::chrono::milliseconds time, std::vector<Quad>& quads);

/// Lamps stand at intervals along walls. One that is `hung` is drawn on the face of the wall above the cell it lights.
enum class Lamp : std::uint8_t { none, hung, standing };
Lamp lamp_at(const Grid& grid, Cell cell);

}  // namespace gridfire
