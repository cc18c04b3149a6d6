#include "server/mapfile/tiled/shapes.hpp"

namespace gridfire {
namespace {

/// The unit is cells. A shape that ends this near to a cell's edge was meant to end on it.
constexpr double hair = 1e-4;

std::vector<Position> parse_corners(const TiledNode& object, std::string_view text) {
  std::vector<Position> corners;
  for (std::size_t start = 0, end = 0; start < text.size(); start = end + 1) {
    end = std::min(text.find(' ', start), text.size());
    const std::string_view pair = text.substr(start, end - start);
    if (pair.empty()) continue;
    const std::size_t comma = pair.find(',');
    const auto x = parse_tiled_number(pair.substr(0, comma));
    const auto y = parse_tiled_number(pair.substr(comma + 1));
    if (comma == pair.npos || !x || !y) object.refuse(fmt::format("{} is not a point", quoted_text(pair)));
    corners.push_back({*x, *y});
  }
  if (corners.empty()) corners.emplace_back();
  return corners;
}

TiledShape rounded_box(Position size, Position radius) {
  constexpr int steps = 32;
  TiledShape shape;
  const std::array<Position, 4> centres{size - radius, Position{radius.x, size.y - radius.y}, radius,
                                        Position{size.x - radius.x, radius.y}};
  for (int quarter = 0; quarter < 4; ++quarter) {
    for (int step = 0; step <= steps; ++step) {
      const Position out = Affine::turning(90.0 * (quarter * steps + step) / steps).right;
      shape.corners.push_back(centres[quarter] + Affine::scaling(radius)(out));
    }
  }
  return shape;
}

class ShapeTracer {
 public:
  ShapeTracer(Cell grid_size, WorkBudget& budget, const RunVisitor& visit)
      : grid_size_(grid_size), budget_(budget), visit_(visit) {}

  /// A centre on the top or left edge is covered, and one on the bottom or right edge is not.
  void fill(const std::vector<Position>& corners) {
    const auto [low, high] = box_around(corners);
    std::vector<double> crossings;
    for (int y = std::max(0, floor_to_int(low.y)); y < grid_size_.y && y <= high.y; ++y) {
      budget_.spend(WorkBudget::corner_in_row, std::ssize(corners));
      crossings.clear();
      const double middle = y + 0.5 + hair;
      for (Position from = corners.back(); const Position to : corners) {
        if ((from.y <= middle) != (to.y <= middle)) crossings.push_back(x_at(from, to, middle));
        from = to;
      }
      std::ranges::sort(crossings);
      for (std::size_t i = 0; i + 1 < crossings.size(); i += 2) {
        visit_row(y, crossings[i] + 0.5 - hair, crossings[i + 1] - 0.5 - hair);
      }
    }
  }

  /// `aside` moves the edge off the lines between cells, towards the side that it belongs to.
  void trace(Position from, Position to, Position aside) {
    const double length = std::hypot(to.x - from.x, to.y - from.y);
    const Position shortened = length > 4 * hair ? (to - from) * (2 * hair / length) : Position{};
    from = from + aside + shortened;
    to = to + aside - shortened;
    if (from.y > to.y) std::swap(from, to);
    for (int y = std::max(0, floor_to_int(from.y)); y < grid_size_.y && y <= to.y; ++y) {
      const double enters = y <= from.y ? from.x : x_at(from, to, y);
      const double leaves = y + 1 >= to.y ? to.x : x_at(from, to, y + 1);
      visit_row(y, std::min(enters, leaves), std::max(enters, leaves));
    }
  }

 private:
  static double x_at(Position from, Position to, double y) {
    return from.x + (to.x - from.x) * (y - from.y) / (to.y - from.y);
  }

  void visit_row(int y, double left, double right) {
    const int first = std::max(0, floor_to_int(left));
    const int last = std::min(grid_size_.x - 1, floor_to_int(right));
    budget_.spend(WorkBudget::marked_row);
    if (first > last) return;
    budget_.spend(WorkBudget::marked_cell, last - first);
    visit_({first, y}, last - first + 1);
  }

  Cell grid_size_;
  WorkBudget& budget_;
  const RunVisitor& visit_;
};

}  // namespace

TiledShape shape_of(const TiledNode& object) {
  if (object.find("polygon") != nullptr) return {parse_corners(object, object.text("polygon"))};
  if (object.find("polyline") != nullptr) return {parse_corners(object, object.text("polyline")), false};
  const Position size{object.number("width"), object.number("height")};
  if (object.flag("point") || size == Position{}) return {{Position{}}, false};
  if (object.flag("ellipse")) return rounded_box(size, size * 0.5);
  const double radius = std::min(size.x, size.y) / 2;
  return object.flag("capsule") ? rounded_box(size, {radius, radius}) : TiledShape::box(size);
}

Affine placement_of(const TiledNode& object) {
  return Affine::turning(object.number("rotation")).then(Affine::moving({object.number("x"), object.number("y")}));
}

void for_each_covered_run(const TiledShape& shape, const Affine& to_cells, Cell grid_size, WorkBudget& budget,
                          const RunVisitor& visit) {
  budget.spend(WorkBudget::placed_corner, std::ssize(shape.corners));
  std::vector<Position> corners;
  corners.reserve(shape.corners.size());
  for (const Position corner : shape.corners) corners.push_back(to_cells(corner));
  double twice_area = 0;
  double outline = 0;
  for (Position from = corners.back(); const Position to : corners) {
    twice_area += from.x * to.y - to.x * from.y;
    outline += std::hypot(to.x - from.x, to.y - from.y);
    from = to;
  }
  ShapeTracer tracer(grid_size, budget, visit);
  if (!shape.filled || std::abs(twice_area) < hair) {
    if (shape.filled) tracer.fill(corners);
    for (Position from = corners.front(); const Position to : corners) {
      if (from != to || corners.size() == 1) tracer.trace(from, to, {hair, hair});
      from = to;
    }
    return;
  }
  tracer.fill(corners);
  const auto [low, high] = box_around(shape.corners);
  const double width = (high.x - low.x) * std::hypot(to_cells.right.x, to_cells.right.y);
  const double height = (high.y - low.y) * std::hypot(to_cells.down.x, to_cells.down.y);
  // Twice the area over the outline is the thickness of a long strip, however it bends or slants.
  const bool is_strip = outline > 8 && std::abs(twice_area) / outline < 0.5;
  if (std::min(width, height) > 1 - hair && !is_strip) return;
  for (Position from = corners.back(); const Position to : corners) {
    const double length = std::hypot(to.x - from.x, to.y - from.y);
    if (length > hair)
      tracer.trace(from, to, Position{from.y - to.y, to.x - from.x} * std::copysign(hair / length, twice_area));
    from = to;
  }
}

std::optional<Cell> nearest_covered_cell(const TiledShape& shape, const Affine& to_cells, Cell grid_size, Cell centre,
                                         WorkBudget& budget, const std::function<bool(Cell)>& fits) {
  const auto distance = [&](Cell cell) {
    const auto [x, y] = cell - centre;
    return std::int64_t{x} * x + std::int64_t{y} * y;
  };
  std::optional<Cell> nearest;
  for_each_covered_run(shape, to_cells, grid_size, budget, [&](Cell first, int length) {
    budget.spend(WorkBudget::searched_cell, length);
    for (Cell cell = first; cell.x < first.x + length; ++cell.x) {
      if (fits(cell) && (!nearest || distance(cell) < distance(*nearest))) nearest = cell;
    }
  });
  return nearest;
}

}  // namespace gridfire
