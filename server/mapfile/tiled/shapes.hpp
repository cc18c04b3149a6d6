#pragma once

#include <functional>

#include "common/map/grid.hpp"
#include "server/mapfile/tiled/geometry.hpp"
#include "server/mapfile/tiled/node.hpp"
#include "server/mapfile/tiled/work_budget.hpp"

namespace gridfire {

/// An object's form, as straight edges. It has at least one corner.
struct TiledShape {
  std::vector<Position> corners;
  /// A line or a point is not filled.
  bool filled = true;

  static TiledShape box(Position size) { return {{{0, 0}, {size.x, 0}, size, {0, size.y}}}; }
};

/// The shape is measured from the object's own place, before it is turned.
TiledShape shape_of(const TiledNode& object);

/// Leads from the object's own place to its layer, or to the tile that it is a collision shape of.
Affine placement_of(const TiledNode& object);

/// Takes `length` cells along a row, all inside the grid.
using RunVisitor = std::function<void(Cell first, int length)>;

/// Visits the cells of a grid whose centres the shape covers, and also those that it crosses if it is thinner than a
/// cell. Some are visited twice. `to_cells` leads from the shape's corners to the grid.
void for_each_covered_run(const TiledShape& shape, const Affine& to_cells, Cell grid_size, WorkBudget& budget,
                          const RunVisitor& visit);

/// Finds the covered cell that is nearest to `centre`, among those that `fits` accepts.
std::optional<Cell> nearest_covered_cell(const TiledShape& shape, const Affine& to_cells, Cell grid_size, Cell centre,
                                         WorkBudget& budget, const std::function<bool(Cell)>& fits);

}  // namespace gridfire
