#pragma once

#include <algorithm>
#include <cmath>
#include <numbers>

#include "client/scene/scene_view.hpp"

namespace gridfire {

/// Paints a royale's ring, the circle that it closes to, its supply drops, and the parachutes of its drop.
void paint_royale(const SceneView& view);

/// Calls `visit(left, right)` for each part of the row at `y`, between those two, that is outside the circle.
void for_each_span_outside(Circle circle, float y, float left, float right, auto&& visit) {
  const Offset centre = offset_of(point_of(circle.centre));
  const auto radius = static_cast<float>(circle.radius.to_double());
  const float half = std::sqrt(std::max(radius * radius - (y - centre.y) * (y - centre.y), 0.F));
  if (half == 0) return visit(left, right);
  if (left < centre.x - half) visit(left, std::min(right, centre.x - half));
  if (right > centre.x + half) visit(std::max(left, centre.x + half), right);
}

/// Of `count` points round a circle, clockwise from the right, calls `visit(index)` once for each that may lie within
/// `reach` of `eye`. A large map's ring has tens of thousands, of which a view shows about a hundred.
void for_each_point_near(Circle circle, int count, Point eye, double reach, auto&& visit) {
  const double radius = circle.radius.to_double();
  int first = 0;
  int end = count;
  if (radius > reach) {
    const Point away = eye - point_of(circle.centre);
    const double towards = std::atan2(away.y, away.x);
    const double spread = std::asin(reach / radius);
    const double per_radian = count / (2 * std::numbers::pi);
    first = static_cast<int>(std::ceil((towards - spread) * per_radian));
    end = static_cast<int>(std::floor((towards + spread) * per_radian)) + 1;
  }
  for (int index = first; index < end; ++index) visit((index + count) % count);
}

}  // namespace gridfire
