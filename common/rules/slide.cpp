#include "common/rules/slide.hpp"

#include <algorithm>

namespace gridfire {
namespace {

/// How much of a box may overlap a door frame, for it still to be eased in.
constexpr Fixed door_ease = tiles(7, 16);

constexpr int first_cell(Fixed centre, Box box) { return (centre - box.half).floor(); }
constexpr int last_cell(Fixed centre, Box box) { return (centre + box.half - Fixed{1}).floor(); }

bool stops(const Grid& grid, Box box, Cell cell) {
  return box.airborne ? stops_bullets(grid.at(cell)) : stops_feet(grid.at(cell));
}

/// Movement along one axis. "Across" is the other one.
template <bool Horizontal>
struct Lane {
  const Grid& grid;
  Box box;

  [[nodiscard]] bool open(int along, Fixed across) const {
    for (int i = first_cell(across, box); i <= last_cell(across, box); ++i) {
      if (stops(grid, box, Horizontal ? Cell{along, i} : Cell{i, along})) return false;
    }
    return true;
  }

  /// Tests each line of cells that the leading corners enter. Returns the line that stopped them, or `unstopped`.
  int advance(Fixed& along, Fixed across, Fixed step) const {
    const bool forward = step.raw > 0;
    const auto front = [&](Fixed centre) { return forward ? last_cell(centre, box) : first_cell(centre, box); };
    const int goal = front(along + step);
    for (int line = front(along); line != goal;) {
      line += forward ? 1 : -1;
      if (open(line, across)) continue;
      along = forward ? tiles(line) - box.half : tiles(line + 1) + box.half;
      return line;
    }
    along += step;
    return unstopped;
  }

  /// The sidestep, at most as long as `step`, that lines the box up with an opening in `line`.
  [[nodiscard]] Fixed ease(int line, Fixed across, Fixed step) const {
    const Fixed back = tiles(last_cell(across, box)) - box.half - across;
    const Fixed on = tiles(first_cell(across, box) + 1) + box.half - across;
    for (const Fixed shift : {back, on}) {
      if (abs(shift) <= door_ease && open(line, across + shift)) return std::clamp(shift, -abs(step), abs(step));
    }
    return {};
  }

  static constexpr int unstopped = INT32_MIN;
};

}  // namespace

bool fits(const Grid& grid, Box box, Vec place) {
  const Lane<true> lane{grid, box};
  for (int x = first_cell(place.x, box); x <= last_cell(place.x, box); ++x) {
    if (!lane.open(x, place.y)) return false;
  }
  return true;
}

Vec slide(const Grid& grid, Box box, Vec place, Vec step) {
  // Most steps sweep four cells at most, and all are open.
  const Vec end = place + step;
  const Cell low{first_cell(std::min(place.x, end.x), box), first_cell(std::min(place.y, end.y), box)};
  const Cell high{last_cell(std::max(place.x, end.x), box), last_cell(std::max(place.y, end.y), box)};
  const auto grass = [&](int x, int y) { return grid.at({x, y}) == Ground::grass; };
  if (std::max(high.x - low.x, high.y - low.y) <= 1 && grass(low.x, low.y) && grass(high.x, low.y) &&
      grass(low.x, high.y) && grass(high.x, high.y))
    return end;

  const Lane<true> row{grid, box};
  const Lane<false> column{grid, box};
  const int wall_x = row.advance(place.x, place.y, step.x);
  const int wall_y = column.advance(place.y, place.x, step.y);
  // Only who runs nearly straight at a wall is eased; any other already slides where it steers.
  if (wall_x != row.unstopped && abs(step.y) * 4 < abs(step.x)) {
    column.advance(place.y, place.x, row.ease(wall_x, place.y, step.x));
  } else if (wall_y != column.unstopped && abs(step.x) * 4 < abs(step.y)) {
    row.advance(place.x, place.y, column.ease(wall_y, place.x, step.y));
  }
  return place;
}

}  // namespace gridfire
