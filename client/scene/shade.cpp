#include "client/scene/shade.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>

#include "client/assets/palette.hpp"

namespace gridfire {
namespace {

constexpr std::uint32_t shade_colour = 0x0a1024;
constexpr float shade_opacity = 0.3F;
constexpr float feather_tiles = 0.3F;
constexpr float endless = std::numeric_limits<float>::infinity();

/// A point, and how deep it lies inside each edge of a shadow, in widths of the soft edge.
struct ShadePoint {
  Vec2 at;
  float inside_from;
  float inside_to;
};

/// The polygon is convex. Each cut adds at most one corner to the four that it starts with.
struct ShadePolygon {
  std::array<ShadePoint, 8> points;
  std::size_t count = 0;

  /// Returns the part where `height`, a linear function of a point, is above zero.
  template <class Height>
  [[nodiscard]] ShadePolygon where(Height height) const {
    ShadePolygon part;
    for (std::size_t index = 0; index < count && part.count + 2 <= points.size(); ++index) {
      const ShadePoint& a = points[index];
      const ShadePoint& b = points[index + 1 == count ? 0 : index + 1];
      const float height_a = height(a);
      const float height_b = height(b);
      if (height_a > 0) part.points[part.count++] = a;
      if ((height_a > 0) == (height_b > 0)) continue;
      const float t = height_a / (height_a - height_b);
      part.points[part.count++] = {a.at + (b.at - a.at) * t, a.inside_from + (b.inside_from - a.inside_from) * t,
                                   a.inside_to + (b.inside_to - a.inside_to) * t};
    }
    return part;
  }
};

void append_shadow(std::vector<ScreenQuad>& quads, const ShadePolygon& polygon) {
  const auto vertex = [&](std::size_t index) {
    const ShadePoint& point = polygon.points[index];
    const float depth = std::min({point.inside_from, point.inside_to, 1.F});
    return Vertex{point.at, premultiplied(from_rgb(shade_colour, shade_opacity * depth))};
  };
  for (std::size_t index = 2; index < polygon.count; index += 2) {
    quads.push_back({vertex(0), vertex(index - 1), vertex(index), vertex(std::min(index + 1, polygon.count - 1))});
  }
}

}  // namespace

Shade::Shade() {
  for (auto* wedges : {&blocked_, &blocked_after_row_, &blocked_in_run_}) wedges->reserve(256);
  quads_.reserve(1 << 12);
}

Shade::Wedge Shade::Run::directions() const {
  return {std::min(left / near, left / far), std::max(right / near, right / far)};
}

void Shade::merge(std::vector<Wedge>& wedges, Wedge added) {
  const auto first = std::ranges::lower_bound(wedges, added.from, {}, &Wedge::to);
  const auto last = std::ranges::upper_bound(wedges, added.to, {}, &Wedge::from);
  if (first != last) added = {std::min(added.from, first->from), std::max(added.to, (last - 1)->to)};
  wedges.insert(wedges.erase(first, last), added);
}

std::span<const ScreenQuad> Shade::cast(const Grid& grid, const Camera& camera, Vec eye) {
  quads_.clear();
  if (stops_bullets(grid.at(cell_of(eye)))) return quads_;
  // The middle of a pixel is never on a cell's edge, so no direction is zero divided by zero.
  const Vec2 at = camera.to_window(eye);
  eye_ = {std::floor(at.x) + 0.5F, std::floor(at.y) + 0.5F};
  feather_ = feather_tiles * static_cast<float>(camera.tile());
  for (const int way : {-1, 1}) {
    way_ = way;
    sweep(grid, camera);
  }
  return quads_;
}

void Shade::sweep(const Grid& grid, const Camera& camera) {
  const Rect view(camera.view());
  const Cell first = cell_of(camera.to_world({view.left, view.top}));
  const Cell last = cell_of(camera.to_world({view.left + view.width - 1, view.top + view.height - 1}));
  const auto sideways = [&](int x) { return static_cast<float>(camera.origin().x + x * camera.tile()) - eye_.x; };
  const auto away = [&](int y) { return std::abs(static_cast<float>(camera.origin().y + y * camera.tile()) - eye_.y); };

  blocked_.clear();
  float near = 0;
  for (int y = cell_of(camera.to_world(eye_)).y; y >= first.y && y <= last.y; y += way_) {
    const float far = away(way_ > 0 ? y + 1 : y);
    blocked_after_row_ = blocked_;
    for (int x = first.x; x <= last.x;) {
      const int start = x;
      const bool wall = stops_bullets(grid.at({x, y}));
      while (x <= last.x && stops_bullets(grid.at({x, y})) == wall) ++x;
      const Run run{sideways(start), sideways(x), near, far};
      if (wall) {
        merge(blocked_after_row_, run.directions());
      } else {
        shade_open(run);
      }
    }
    blocked_.swap(blocked_after_row_);
    near = far;
  }
}

void Shade::shade_open(const Run& run) {
  blocked_in_run_ = blocked_;
  // A run that lies wholly to one side of the eye has a wall at its nearer end.
  if (run.left > 0) merge(blocked_in_run_, {-endless, run.left / run.near});
  if (run.right < 0) merge(blocked_in_run_, {run.right / run.near, endless});
  const Wedge span = run.directions();
  for (const Wedge wedge : blocked_in_run_) {
    if (wedge.to > span.from && wedge.from < span.to) fill(run, wedge);
  }
}

void Shade::fill(const Run& run, Wedge wedge) {
  const auto point = [&](float x, float y) {
    const auto right_of = [&](float slope) { return (x - slope * y) / (std::sqrt(1 + slope * slope) * feather_); };
    return ShadePoint{eye_ + Vec2(x, y * static_cast<float>(way_)), std::isinf(wedge.from) ? 2 : right_of(wedge.from),
                      std::isinf(wedge.to) ? 2 : -right_of(wedge.to)};
  };
  const ShadePolygon box{
      {point(run.left, run.near), point(run.right, run.near), point(run.right, run.far), point(run.left, run.far)}, 4};
  // The shadow's core comes first, and then its two soft edges. Darkness is linear over each.
  append_shadow(quads_, box.where([](const ShadePoint& p) { return p.inside_from - 1; }).where([](const ShadePoint& p) {
    return p.inside_to - 1;
  }));
  for (const auto& [edge, other] : {std::pair(&ShadePoint::inside_from, &ShadePoint::inside_to),
                                    std::pair(&ShadePoint::inside_to, &ShadePoint::inside_from)}) {
    append_shadow(quads_, box.where([edge](const ShadePoint& p) { return 1 - p.*edge; })
                              .where([edge](const ShadePoint& p) { return p.*edge; })
                              .where([edge, other](const ShadePoint& p) { return p.*other - p.*edge; }));
  }
}

}  // namespace gridfire
