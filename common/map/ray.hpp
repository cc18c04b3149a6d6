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
};

/// The first wall between two points. A ray through the very corner of a cell is stopped by a wall on either side, so
/// nothing slips between walls that touch diagonally.
std::optional<WallHit> cast_ray(const Grid& grid, Vec from, Vec to);

inline bool in_sight(const Grid& grid, Vec from, Vec to) { return !cast_ray(grid, from, to); }

}  // namespace gridfire
