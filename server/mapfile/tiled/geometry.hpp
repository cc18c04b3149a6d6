#pragma once

#include <algorithm>
#include <cmath>
#include <compare>
#include <numbers>
#include <utility>

namespace gridfire {

/// In pixels, or in cells. Maps are read once, by the server, so floating point does not reach the simulation.
struct Position {
  double x = 0;
  double y = 0;

  friend auto operator<=>(Position, Position) = default;
  friend Position operator+(Position a, Position b) { return {a.x + b.x, a.y + b.y}; }
  friend Position operator-(Position a, Position b) { return {a.x - b.x, a.y - b.y}; }
  friend Position operator*(Position a, double factor) { return {a.x * factor, a.y * factor}; }
};

/// Where one step right and one step down lead, and where the origin goes.
struct Affine {
  Position right{1, 0};
  Position down{0, 1};
  Position shift;

  static Affine moving(Position by) { return {.shift = by}; }
  static Affine scaling(Position by) { return {.right = {by.x, 0}, .down = {0, by.y}}; }
  /// Clockwise, and exact for quarter turns.
  static Affine turning(double degrees) {
    const auto snapped = [](double value) { return std::round(value * 1e12) / 1e12; };
    const double sine = snapped(std::sin(degrees * std::numbers::pi / 180));
    const double cosine = snapped(std::cos(degrees * std::numbers::pi / 180));
    return {.right = {cosine, sine}, .down = {-sine, cosine}};
  }

  [[nodiscard]] Position operator()(Position spot) const { return right * spot.x + down * spot.y + shift; }
  [[nodiscard]] Affine then(const Affine& next) const {
    return {next.right * right.x + next.down * right.y, next.right * down.x + next.down * down.y, next(shift)};
  }
  [[nodiscard]] double area_scale() const { return right.x * down.y - right.y * down.x; }
  [[nodiscard]] Affine inverse() const {
    const double scale = 1 / area_scale();
    return moving(shift * -1).then({Position{down.y, -right.y} * scale, Position{-down.x, right.x} * scale});
  }

  friend auto operator<=>(const Affine&, const Affine&) = default;
};

/// Rounds down. What is far off any map stays far off, but never overflows.
inline int floor_to_int(double value) { return static_cast<int>(std::floor(std::clamp(value, -1e8, 1e8))); }

/// The top left and bottom right corners of the box around some spots, of which there is at least one.
template <class Spots>
std::pair<Position, Position> box_around(const Spots& spots) {
  const auto [left, right] = std::ranges::minmax(spots, {}, &Position::x);
  const auto [top, bottom] = std::ranges::minmax(spots, {}, &Position::y);
  return {{left.x, top.y}, {right.x, bottom.y}};
}

}  // namespace gridfire
