// This file draws the arrows to beacons and the names over heads.

#include <cmath>

#include "client/ui/hud/beacon_icon.hpp"

namespace gridfire {

void draw_beacon_arrows(const HudView& view) {
  const Vec2 centre = view.centre();
  const RectI world = view.camera.view();
  const Vec2 half = Vec2(Vec2i(world.width, world.height)) / (2 * view.canvas.scale());
  for (const Beacon& beacon : view.match().beacons) {
    const Vec2 offset = view.on_canvas(centre_of(beacon.cell)) - centre;
    if ((std::abs(offset.x) < half.x && std::abs(offset.y) < half.y) || is_covered(view.match(), beacon)) continue;
    // Arrows lie on an ellipse, which keeps clear of the panels in the corners.
    const Vec2 at = centre + offset / std::hypot(offset.x / (half.x * 0.56F), offset.y / (half.y * 0.6F));
    const Vec2 way = offset / std::hypot(offset.x, offset.y);
    const BeaconIcon icon = icon_of(view, beacon);
    view.canvas.disc(at, 16, theme::glass);
    view.canvas.icon(icon.sprite, at, size_for_width(icon.sprite, 22), icon.tint);
    view.canvas.icon(Sprite::arrow, at + way * 26.F, 22, icon.colour, way);
  }
}

void draw_names(const HudView& view) {
  // In a crowd, names would hide the fight: only the nearest are shown.
  constexpr std::size_t most_names = 12;
  std::array<std::pair<double, const SeenBody*>, most_names> nearest;
  nearest.fill({1e9, nullptr});
  for (const SeenBody& body : view.frame.bodies) {
    if (body.state.kind != BodyKind::player || body.side == Side::own) continue;
    const Point away = body.place - view.frame.camera;
    if (std::abs(away.x) > half_view.x.to_double() || std::abs(away.y) > half_view.y.to_double()) continue;
    auto& farthest = *std::ranges::max_element(nearest, {}, [](const auto& entry) { return entry.first; });
    if (const double distance = std::hypot(away.x, away.y); distance < farthest.first) farthest = {distance, &body};
  }
  std::ranges::sort(nearest);
  std::array<Box, most_names> taken;
  for (std::size_t i = 0; i < most_names && nearest[i].second != nullptr; ++i) {
    const SeenBody& body = *nearest[i].second;
    const TextStyle style{12, true, body.side == Side::friendly ? 0xb9dbffU : 0xffc0a8U, Align::centre, true};
    const std::string_view name = view.hud_state.name_of(body.id);
    const Vec2 at = view.on_canvas(vec_of(body.place - Point{0, 0.85 + body.height}));
    const Box box = Box::around(at, std::min(view.canvas.width_of(name, style), 140.F), 12);
    const auto overlaps = [&](const Box& other) {
      return other.w > 0 && other.inset(-box.w / 2, -box.h / 2).contains(at);
    };
    if (std::ranges::any_of(taken, overlaps)) continue;
    taken[i] = box;
    view.canvas.text(name, box, style);
  }
}

}  // namespace gridfire
