#include "common/map/ray.hpp"

#include <algorithm>
#include <cstdlib>

namespace gridfire {
namespace {

/// A ray's progress along one axis, in raw fixed-point units.
struct RayAxis {
  RayAxis(Fixed from, Fixed to)
      : step(to < from ? -1 : 1),
        span(abs(to - from).raw),
        to_edge(to < from ? from.raw - tiles(from.floor()).raw : tiles(from.floor() + 1).raw - from.raw),
        edges_left(std::abs(to.floor() - from.floor())) {}

  void cross_edge(int& cell) {
    cell += step;
    to_edge += Fixed::one;
    --edges_left;
  }

  /// Where the ray is on this axis when it meets the next edge of `other`, kept inside `cell`.
  [[nodiscard]] Fixed at_edge_of(const RayAxis& other, Fixed from, int cell) const {
    const Fixed moved{static_cast<std::int32_t>(step * span * other.to_edge / other.span)};
    return std::clamp(from + moved, tiles(cell), tiles(cell + 1) - Fixed{1});
  }

  int step;
  std::int64_t span;
  std::int64_t to_edge;
  int edges_left;
};

}  // namespace

std::optional<WallHit> cast_ray(const Grid& grid, Vec from, Vec to) {
  Cell cell = cell_of(from);
  const auto blocked = [&](int dx, int dy) { return stops_bullets(grid.at({cell.x + dx, cell.y + dy})); };
  if (blocked(0, 0)) return WallHit{.place = from, .turns_x = true, .turns_y = true};
  RayAxis x(from.x, to.x);
  RayAxis y(from.y, to.y);
  while (x.edges_left + y.edges_left > 0) {
    // Which edge comes first, by comparing to_edge / span without dividing.
    const std::int64_t order = x.edges_left == 0 ? 1 : y.edges_left == 0 ? -1 : x.to_edge * y.span - y.to_edge * x.span;
    const bool wall_x = order <= 0 && blocked(x.step, 0);
    const bool wall_y = order >= 0 && blocked(0, y.step);
    const bool wall_ahead = order == 0 && !wall_x && !wall_y && blocked(x.step, y.step);
    if (wall_x || wall_y || wall_ahead) {
      const RayAxis& met = order <= 0 ? x : y;
      return WallHit{.place = {x.at_edge_of(met, from.x, cell.x), y.at_edge_of(met, from.y, cell.y)},
                     .turns_x = wall_x || wall_ahead,
                     .turns_y = wall_y || wall_ahead};
    }
    if (order <= 0) x.cross_edge(cell.x);
    if (order >= 0) y.cross_edge(cell.y);
  }
  return std::nullopt;
}

}  // namespace gridfire
