#include "common/map/ray.hpp"

#include <algorithm>
#include <cstdlib>

namespace gridfire {
namespace {

/// A ray along one axis, in raw fixed-point units.
struct RayAxis {
  RayAxis(Fixed start, Fixed end) : from(start), step(end < start ? -1 : 1), span(abs(end - start).raw) {}

  /// From the start to the edge by which the ray leaves `cell`.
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

}  // namespace

std::optional<WallHit> cast_ray(const Grid& grid, Vec from, Vec to) {
  Cell cell = cell_of(from);
  const Cell goal = cell_of(to);
  const auto blocked = [&](int dx, int dy) { return stops_bullets(grid.at({cell.x + dx, cell.y + dy})); };
  if (blocked(0, 0)) return WallHit{.place = from, .turns_x = true, .turns_y = true};

  const RayAxis x(from.x, to.x);
  const RayAxis y(from.y, to.y);
  const auto hit = [&](bool crossing_x, bool turns_x, bool turns_y) {
    const RayAxis& met = crossing_x ? x : y;
    const int left = crossing_x ? cell.x : cell.y;
    return WallHit{{x.at_edge_of(met, left, cell.x), y.at_edge_of(met, left, cell.y)}, turns_x, turns_y};
  };
  // Below zero, the next edge is a vertical one. This compares to_edge / span without dividing.
  std::int64_t order = x.to_edge(cell.x) * y.span - y.to_edge(cell.y) * x.span;
  for (int edges = std::abs(goal.x - cell.x) + std::abs(goal.y - cell.y); edges > 0; --edges) {
    // One or zero. Which it is cannot be foreseen, so it is multiplied by and not branched on.
    int across = static_cast<int>(static_cast<std::uint64_t>(order) >> 63);
    if (order == 0) [[unlikely]] {
      across = cell.x != goal.x ? 1 : 0;
      if (across == 1 && cell.y != goal.y) {
        const bool wall_x = blocked(x.step, 0);
        const bool wall_y = blocked(0, y.step);
        if (wall_x || wall_y) return hit(true, wall_x, wall_y);
        if (blocked(x.step, y.step)) return hit(true, true, true);
      }
    }
    const Cell way{x.step * across, y.step * (1 - across)};
    if (blocked(way.x, way.y)) return hit(across == 1, across == 1, across == 0);
    cell = cell + way;
    order += ((y.span + x.span) * across - x.span) * Fixed::one;
  }
  return std::nullopt;
}

}  // namespace gridfire
