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

/// Where the hull ends up when it tries to move by `step`. Each axis stops on its own, so it slides along walls, and
/// no step is long enough to pass through one. A hull that runs into the edge of an opening is eased round it.
Vec slide(const Grid& grid, Hull hull, Vec place, Vec step);

}  // namespace gridfire
