#pragma once

#include <algorithm>
#include <cmath>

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

}  // namespace gridfire
