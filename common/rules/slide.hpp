#pragma once

#include "common/map/grid.hpp"

namespace gridfire {

/// A square body, from `half` before its centre up to, but not including, `half` past it.
struct Hull {
  Fixed half;
  bool airborne = false;  ///< Water does not stop it.
};

/// Whether the hull touches nothing that stops it.
bool fits(const Grid& grid, Hull hull, Vec place);

/// This is the slow path of `slide`, which tests each cell.
Vec slide_through_cells(const Grid& grid, Hull hull, Vec place, Vec step);

/// Returns where the hull ends up after moving by `step`. Each axis stops on its own, so it slides along walls, and
/// no step is long enough to pass through one. A hull that runs into the edge of an opening is eased round it.
inline Vec slide(const Grid& grid, Hull hull, Vec place, Vec step) {
  // Most steps take neither leading edge into another line of cells, and need no look at the map.
  const auto lines_entered = [hull](Fixed centre, Fixed by) {
    const Fixed edge = centre + (by.raw > 0 ? hull.half - Fixed{1} : -hull.half);
    return (edge + by).floor() - edge.floor();
  };
  if ((lines_entered(place.x, step.x) | lines_entered(place.y, step.y)) == 0) return place + step;
  return slide_through_cells(grid, hull, place, step);
}

}  // namespace gridfire
