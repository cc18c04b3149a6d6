#include "client/scene/royale.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace gridfire {
namespace {

constexpr float whole_turn = 2 * std::numbers::pi_v<float>;

/// The haze is rows of boxes, whose steps the ring's line covers.
void paint_haze(const SceneView& view, Circle safe) {
  constexpr float row = 0.125F;
  const Offset eye = offset_of(view.frame.camera);
  const Offset half = offset_of(point_of(half_view)) + Offset(1, 1);
  const int rows = static_cast<int>(2 * half.y / row);
  for (int i = 0; i < rows; ++i) {
    const float top = row * static_cast<float>(i) - half.y;
    for_each_span_outside(safe, eye.y + top + row / 2, eye.x - half.x, eye.x + half.x, [&](float left, float right) {
      view.painter.box(view.frame.camera, {left - eye.x, top, right - left, row}, from_rgb(palette::haze, 0.34F));
    });
  }
}

/// Each piece is about half a tile long. A dashed circle leaves out every other one.
void paint_circle(const Painter& painter, Circle circle, float width, Colour colour, bool dashed) {
  const auto radius = static_cast<float>(circle.radius.to_double());
  const int pieces = 2 * std::max(static_cast<int>(whole_turn * radius), 16);
  const auto corner = [&](int i) {
    return facing_at(whole_turn * static_cast<float>(i) / static_cast<float>(pieces)) * radius;
  };
  const double reach = length(half_view).to_double() + 3;
  for_each_point_near(circle, pieces, point_of(painter.camera().focus()), reach, [&](int i) {
    if (radius <= 0 || (dashed && i % 2 != 0)) return;
    const Point from = point_of(circle.centre) + corner(i);
    if (painter.shows(from, 1)) painter.line(from, corner(i + 1) - corner(i), width, colour);
  });
}

/// A canopy shrinks as the ground nears.
void paint_parachutes(const SceneView& view, const MatchStatus& status) {
  const float seconds = status.deadline ? std::chrono::duration<float>(*status.deadline - view.frame.tick).count() : 10;
  const float size = 0.9F + 0.09F * std::clamp(seconds, 0.F, 10.F);
  for (const SeenBody& body : view.frame.bodies) {
    if (body.state.kind != BodyKind::player || !view.painter.shows(body.place, 3)) continue;
    const float across = 2 * size / sprite_bounds(Sprite::disc).width;
    view.painter.decal(Sprite::disc, body.place,
                       {.at = Offset(1, 1.5F) * (size - 0.8F), .size = across, .tint = from_rgb(0, 0.22F)});
    view.painter.light(Sprite::disc, body.place, {.size = across, .tint = from_rgb(colour_of(body.side), 0.6F)});
    for (int rib = 0; rib < 8; ++rib) {
      const Offset way = facing_at(whole_turn * static_cast<float>(rib) / 8 + 0.1F * view.painter.wave(0.3)) * size;
      view.painter.line(body.place + way * 0.3F, way * 0.7F, 0.07F, from_rgb(palette::white, 0.8F));
    }
  }
}

}  // namespace

void paint_royale(const SceneView& view) {
  const Painter& painter = view.painter;
  const MatchStatus& status = view.hud_state.match_state.match;
  if (status.dropping) paint_parachutes(view, status);
  if (!status.ring || status.phase != Phase::playing) return;
  for (const Beacon& beacon : status.beacons) {
    if (beacon.kind != BeaconKind::supply) continue;
    painter.decal(Sprite::dashed_ring, point_of(centre_of(beacon.cell)),
                  {.size = 2.2F, .facing = painter.spin(0.1), .tint = from_rgb(palette::gold, 0.8F)});
  }
  const Circle safe = status.ring->at(view.frame.tick);
  paint_haze(view, safe);
  paint_circle(painter, status.ring->to.circle(), 0.12F, from_rgb(palette::white, 0.85F), true);
  paint_circle(painter, safe, 0.3F + 0.05F * painter.wave(1), from_rgb(0xe3b0ff, 0.9F), false);
}

}  // namespace gridfire
