#include "common/map/ray.hpp"

#include <algorithm>
#include <cstdlib>

namespace gridfire {
namespace {

/// A ray along one axis, in raw fixed-point units.
struct RayAxis {
  RayAxis(Fixed start, Fixed end) : from(start), step(end < start ? -1 : 1), span(abs(end - start).raw) {}

  /// Returns the distance from the start to the edge by which the ray leaves `cell`.
  [[nodiscard]] std::int64_t to_edge(int cell) const { return abs(tiles(cell + (step > 0 ? 1 : 0)) - from).raw; }

  /// Where the ray is on this axis when it leaves `other_cell` on the other, kept inside `cell`.
  [[nodiscard]] Fixed at_edge_of(const RayAxis& other, int other_cell, int cell) const {
    const Fixed moved{static_cast<std::int32_t>(step * span * other.to_edge(other_cell) / other.span)};
    return std::clamp(from + moved, tiles(cell), tiles(cell + 1) - Fixed{1});
  }

  Fixed from;
  int step;
  std::int64_t span;
};

/// Whether two cells are the same or touch, and no wall is in the rectangle that they span.
bool is_clear_step(const Grid& grid, Cell a, Cell b) {
  if ((std::abs(a.x - b.x) | std::abs(a.y - b.y)) > 1 || !grid.contains(a) || !grid.contains(b)) return false;
  const auto wall = [&](int x, int y) { return stops_bullets(grid.cells()[grid.index({x, y})]) ? 1 : 0; };
  return wall(a.x, a.y) + wall(b.x, a.y) + wall(a.x, b.y) + wall(b.x, b.y) == 0;
}

std::optional<WallHit> trace(const Grid& grid, Vec from, Vec to) {
  Cell cell = cell_of(from);
  const Cell goal = cell_of(to);
  // Most rays are one tick of a bullet's flight.
  if (is_clear_step(grid, cell, goal)) return std::nullopt;

  const auto blocked = [&](int dx, int dy) { return stops_bullets(grid.at({cell.x + dx, cell.y + dy})); };
  if (blocked(0, 0)) return WallHit{.place = from, .turns_x = true, .turns_y = true, .cell = cell};

  const RayAxis x(from.x, to.x);
  const RayAxis y(from.y, to.y);
  const auto hit = [&](bool crossing_x, bool turns_x, bool turns_y) {
    const RayAxis& met = crossing_x ? x : y;
    const int left = crossing_x ? cell.x : cell.y;
    Cell wall = cell + Cell{turns_x ? x.step : 0, turns_y ? y.step : 0};
    if (turns_x && turns_y && blocked(x.step, 0)) wall.y = cell.y;
    return WallHit{{x.at_edge_of(met, left, cell.x), y.at_edge_of(met, left, cell.y)}, turns_x, turns_y, wall};
  };
  // Below zero, the next edge is a vertical one. This compares to_edge / span without dividing.
  std::int64_t order = x.to_edge(cell.x) * y.span - y.to_edge(cell.y) * x.span;
  for (int edges = std::abs(goal.x - cell.x) + std::abs(goal.y - cell.y); edges > 0; --edges) {
    // All ones or zero. Which it is cannot be foreseen, so it is a mask and not a branch.
    std::int64_t across = order >> 63;
    if (order == 0) [[unlikely]] {
      across = cell.x != goal.x ? -1 : 0;
      if (across != 0 && cell.y != goal.y) {
        const bool wall_x = blocked(x.step, 0);
        const bool wall_y = blocked(0, y.step);
        if (wall_x || wall_y) return hit(true, wall_x, wall_y);
        if (blocked(x.step, y.step)) return hit(true, true, true);
      }
    }
    const Cell way{static_cast<int>(x.step & across), static_cast<int>(y.step & ~across)};
    if (blocked(way.x, way.y)) return hit(across != 0, across != 0, across == 0);
    cell = cell + way;
    order += ((x.span + y.span) * Fixed::one & across) - x.span * Fixed::one;
  }
  return std::nullopt;
}

}  // namespace

[[gnu::flatten]] std::optional<WallHit> cast_ray(const Grid& grid, Vec from, Vec to) { return trace(grid, from, to); }

// With its own copy of the loop, this does not work out where the ray ends.
[[gnu::flatten]] bool in_sight(const Grid& grid, Vec from, Vec to) { return !trace(grid, from, to); }

}  // namespace gridfire
