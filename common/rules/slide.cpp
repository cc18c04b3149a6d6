#include "common/rules/slide.hpp"

#include <algorithm>

namespace gridfire {
namespace {

/// How much of a hull may overlap a door frame, for it still to be eased in.
constexpr Fixed door_ease = tiles(7, 16);

constexpr int first_cell(Fixed centre, Hull hull) { return (centre - hull.half).floor(); }
constexpr int last_cell(Fixed centre, Hull hull) { return (centre + hull.half - Fixed{1}).floor(); }

bool stops(const Grid& grid, Hull hull, Cell cell) {
  return hull.airborne ? stops_bullets(grid.at(cell)) : stops_feet(grid.at(cell));
}

/// Movement along one axis. "Across" is the other one.
template <bool Horizontal>
struct Lane {
  const Grid& grid;
  Hull hull;

  [[nodiscard]] bool open(int along, Fixed across) const {
    for (int i = first_cell(across, hull); i <= last_cell(across, hull); ++i) {
      if (stops(grid, hull, Horizontal ? Cell{along, i} : Cell{i, along})) return false;
    }
    return true;
  }

  /// Tests each line of cells that the leading corners enter. Returns the line that stopped them, or `unstopped`.
  int advance(Fixed& along, Fixed across, Fixed step) const {
    const bool forward = step.raw > 0;
    const auto front = [&](Fixed centre) { return forward ? last_cell(centre, hull) : first_cell(centre, hull); };
    const int goal = front(along + step);
    for (int line = front(along); line != goal;) {
      line += forward ? 1 : -1;
      if (open(line, across)) continue;
      along = forward ? tiles(line) - hull.half : tiles(line + 1) + hull.half;
      return line;
    }
    along += step;
    return unstopped;
  }

  /// The sidestep, at most as long as `step`, that lines the hull up with an opening in `line`.
  [[nodiscard]] Fixed ease(int line, Fixed across, Fixed step) const {
    const Fixed back = tiles(last_cell(across, hull)) - hull.half - across;
    const Fixed on = tiles(first_cell(across, hull) + 1) + hull.half - across;
    for (const Fixed shift : {back, on}) {
      if (abs(shift) <= door_ease && open(line, across + shift)) return std::clamp(shift, -abs(step), abs(step));
    }
    return {};
  }

  static constexpr int unstopped = INT32_MIN;
};

}  // namespace

bool fits(const Grid& grid, Hull hull, Vec place) {
  const Lane<true> lane{grid, hull};
  for (int x = first_cell(place.x, hull); x <= last_cell(place.x, hull); ++x) {
    if (!lane.open(x, place.y)) return false;
  }
  return true;
}

Vec slide_through_cells(const Grid& grid, Hull hull, Vec place, Vec step) {
  const Lane<true> row{grid, hull};
  const Lane<false> column{grid, hull};
  const int wall_x = row.advance(place.x, place.y, step.x);
  const int wall_y = column.advance(place.y, place.x, step.y);
  // Only a hull that runs nearly straight at a wall is eased, because any other already slides where it steers.
  if (wall_x != row.unstopped && abs(step.y) * 4 < abs(step.x)) {
    column.advance(place.y, place.x, row.ease(wall_x, place.y, step.x));
  } else if (wall_y != column.unstopped && abs(step.x) * 4 < abs(step.y)) {
    row.advance(place.x, place.y, column.ease(wall_y, place.x, step.y));
  }
  return place;
}

}  // namespace gridfire
