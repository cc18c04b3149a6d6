// The parts of the HUD that say where things are: the minimap, the arrows and the names over heads.

#include <cmath>

#include "client/ui/hud/hud_view.hpp"

namespace gridfire {
namespace {

/// Which cells the minimap shows, and where.
struct MinimapWindow {
  Box box;
  Cell first;
  Cell count;
  float pitch = 1;  ///< Units to a cell: a whole number of pixels.

  [[nodiscard]] Vec2 place_of(Point place) const {
    return {box.x + (as_float(place.x) - as_float(first.x)) * pitch,
            box.y + (as_float(place.y) - as_float(first.y)) * pitch};
  }
};

/// A small map shows whole, and of a large one the part round the camera.
MinimapWindow minimap_window(const HudView& view) {
  constexpr float most_width = 216;
  constexpr float most_height = 148;
  const Grid& grid = view.frame.map->grid;
  const float scale = view.canvas.scale();
  const float whole = std::min(most_width / as_float(grid.width()), most_height / as_float(grid.height()));
  const float pitch = std::max(2.F, std::floor(std::clamp(whole, 2.F, 6.F) * scale)) / scale;
  const Cell count{std::min(grid.width(), static_cast<int>(most_width / pitch)),
                   std::min(grid.height(), static_cast<int>(most_height / pitch))};
  const Cell middle = cell_of(view.camera.focus());
  const Box area = view.area();
  return {.box = {std::round((area.x + 8) * scale) / scale, std::round((area.y + 8) * scale) / scale,
                  as_float(count.x) * pitch, as_float(count.y) * pitch},
          .first = {std::clamp(middle.x - count.x / 2, 0, grid.width() - count.x),
                    std::clamp(middle.y - count.y / 2, 0, grid.height() - count.y)},
          .count = count,
          .pitch = pitch};
}

void draw_minimap_ground(Canvas& canvas, const MinimapWindow& window, const Grid& grid) {
  canvas.fill(window.box, {0x6fae7c, 0.14F});
  for (int y = 0; y < window.count.y; ++y) {
    const auto ground_at = [&](int x) { return grid.at(window.first + Cell{x, y}); };
    for (int start = 0, end = 0; start < window.count.x; start = end) {
      const Ground ground = ground_at(start);
      while (end < window.count.x && ground_at(end) == ground) ++end;
      if (ground == Ground::grass) continue;
      canvas.fill({window.box.x + as_float(start) * window.pitch, window.box.y + as_float(y) * window.pitch,
                   as_float(end - start) * window.pitch, window.pitch},
                  ground == Ground::water ? 0x27608f : 0x5d6e88);
    }
  }
}

struct BeaconLook {
  Sprite sprite;
  Tint tint;    ///< Of the sprite.
  Tint colour;  ///< Of its arrow.
};

BeaconLook look_of(const HudView& view, const Beacon& beacon) {
  const Tint side = view.tint_of(beacon.team);
  switch (beacon.kind) {
    case BeaconKind::exit:
      return {Sprite::exit, {}, palette::health};
    case BeaconKind::base:
      return {Sprite::ring, side, side};
    case BeaconKind::enemy:
      return {Sprite::skull, palette::monster, palette::monster};
    case BeaconKind::downed:
      return {Sprite::cross, palette::health, palette::health};
    default:
      return {beacon.team == view.home_team() ? Sprite::flag_ally : Sprite::flag_foe, {}, side};
  }
}

/// The size at which `sprite` is `width` across.
float size_for_width(Sprite sprite, float width) { return width / sprite_bounds(sprite).width; }

/// A base matters only while its flag is away from it.
bool is_covered(const MatchStatus& match, const Beacon& beacon) {
  return beacon.kind == BeaconKind::base && std::ranges::any_of(match.beacons, [&](const Beacon& other) {
           return other.kind == BeaconKind::flag && other.cell == beacon.cell;
         });
}

}  // namespace

void draw_fading_plate(const HudView& view, Box box) {
  float nearest = 1;
  for (const SeenBody& body : view.frame.bodies) {
    if (body.side != Side::hostile || !body.state.solid()) continue;
    const Vec2 at = view.on_canvas(vec_of(body.place));
    nearest = std::min(
        nearest, std::max({0.F, box.x - at.x, at.x - box.right(), box.y - at.y, at.y - box.bottom()}) / view.tile());
  }
  view.canvas.opacity = 0.25F + 0.75F * nearest;
  view.canvas.plate(box);
  view.canvas.opacity = 1;
}

Box draw_minimap(const HudView& view) {
  Canvas& canvas = view.canvas;
  const MinimapWindow window = minimap_window(view);
  const Box panel = window.box.inset(-8);
  draw_fading_plate(view, panel);
  draw_minimap_ground(canvas, window, view.frame.map->grid);

  for (const SeenBody& body : view.frame.bodies) {
    const Vec2 at = window.place_of(body.place);
    if (body.state.kind == BodyKind::flag || body.side == Side::own || !window.box.contains(at)) continue;
    if (body.state.kind == BodyKind::pickup) {
      canvas.fill(Box::around(at, 3, 3), palette::gold);
    } else if (body.state.kind == BodyKind::enemy) {
      canvas.fill(Box::around(at, 4, 4), palette::monster);
    } else {
      canvas.icon(Sprite::disc, at, size_for_width(Sprite::disc, 6),
                  body.side == Side::friendly ? palette::ally : palette::foe);
    }
  }
  const Box edge = window.box.inset(std::min({2.F, window.box.w / 2, window.box.h / 2}));
  const auto within_edge = [&](Point place) {
    const Vec2 at = window.place_of(place);
    return Vec2(std::clamp(at.x, edge.x, edge.right()), std::clamp(at.y, edge.y, edge.bottom()));
  };
  for (const Beacon& beacon : view.match().beacons) {
    if (is_covered(view.match(), beacon)) continue;
    const BeaconLook look = look_of(view, beacon);
    canvas.icon(look.sprite, within_edge(point_of(centre_of(beacon.cell))), size_for_width(look.sprite, 14), look.tint);
  }
  const auto own = std::ranges::find(view.frame.bodies, Side::own, &SeenBody::side);
  canvas.icon(Sprite::arrow, within_edge(view.frame.camera), 14, palette::own,
              facing_along(own == view.frame.bodies.end() ? straight_up : own->aim));
  return panel;
}

void draw_beacon_arrows(const HudView& view) {
  const Vec2 centre = view.centre();
  const RectI world = view.camera.view();
  const Vec2 half = Vec2(Vec2i(world.width, world.height)) / (2 * view.canvas.scale());
  for (const Beacon& beacon : view.match().beacons) {
    const Vec2 offset = view.on_canvas(centre_of(beacon.cell)) - centre;
    if ((std::abs(offset.x) < half.x && std::abs(offset.y) < half.y) || is_covered(view.match(), beacon)) continue;
    // On an ellipse, which keeps clear of the panels in the corners.
    const Vec2 at = centre + offset / std::hypot(offset.x / (half.x * 0.56F), offset.y / (half.y * 0.6F));
    const Vec2 way = offset / std::hypot(offset.x, offset.y);
    const BeaconLook look = look_of(view, beacon);
    view.canvas.disc(at, 16, theme::glass);
    view.canvas.icon(look.sprite, at, size_for_width(look.sprite, 22), look.tint);
    view.canvas.icon(Sprite::arrow, at + way * 26.F, 22, look.colour, way);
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
