#pragma once

#include <optional>

#include "common/map/grid.hpp"

namespace gridfire {

struct WallHit {
  /// The last point of the ray that is outside the wall.
  Vec place;
  /// Which parts of a velocity turn round on bouncing off it; both, in a corner.
  bool turns_x = false;
  bool turns_y = false;
  Cell cell;  ///< The wall's.
};

/// The first wall between two points. A ray through the very corner of a cell is stopped by a wall on either side, so
/// nothing slips between walls that touch diagonally.
std::optional<WallHit> cast_ray(const Grid& grid, Vec from, Vec to);

/// Returns `to`, or the last point on the way there that is outside a wall.
inline Vec short_of_walls(const Grid& grid, Vec from, Vec to) {
  const std::optional<WallHit> wall = cast_ray(grid, from, to);
  return wall ? wall->place : to;
}

/// Whether nothing but the cell itself stands between `from` and its centre.
inline bool sees_cell(const Grid& grid, Vec from, Cell cell) {
  const std::optional<WallHit> wall = cast_ray(grid, from, centre_of(cell));
  return !wall || wall->cell == cell;
}

bool in_sight(const Grid& grid, Vec from, Vec to);

}  // namespace gridfire
