#include <cmath>
#include <numbers>

#include "client/scene/hiding.hpp"
#include "client/scene/royale.hpp"
#include "client/ui/hud/beacon_icon.hpp"

namespace gridfire {
namespace {

/// Says which cells the minimap shows, and where.
struct MinimapWindow {
  Box box;
  Cell first;
  Cell count;
  float pitch = 1;  ///< A cell takes this many units, which make a whole number of pixels.

  [[nodiscard]] Vec2 place_of(Point place) const {
    return {box.x + (as_float(place.x) - as_float(first.x)) * pitch,
            box.y + (as_float(place.y) - as_float(first.y)) * pitch};
  }
};

/// A small map shows whole. A large one shows the part round the camera.
MinimapWindow minimap_window(const HudView& view) {
  const HudLayout layout = view.layout();
  const float most_width = layout.left.w - 16;
  const float most_height = layout.compact ? 72 : 148;
  const Grid& grid = view.frame.map->grid;
  const float scale = view.canvas.scale();
  const float whole = std::min(most_width / as_float(grid.width()), most_height / as_float(grid.height()));
  const float pitch = std::max(2.F, std::floor(std::clamp(whole, 2.F, 6.F) * scale)) / scale;
  const Cell count{std::min(grid.width(), static_cast<int>(most_width / pitch)),
                   std::min(grid.height(), static_cast<int>(most_height / pitch))};
  const Cell middle = cell_of(view.camera.focus());
  const Box area = layout.left;
  return {.box = {std::round((area.x + 8) * scale) / scale, std::round((area.y + 8) * scale) / scale,
                  as_float(count.x) * pitch, as_float(count.y) * pitch},
          .first = {std::clamp(middle.x - count.x / 2, 0, grid.width() - count.x),
                    std::clamp(middle.y - count.y / 2, 0, grid.height() - count.y)},
          .count = count,
          .pitch = pitch};
}

/// Returns zero for open ground.
std::uint32_t minimap_colour(const Frame& frame, Cell cell) {
  const Grid& grid = frame.grid();
  const ThingId thing = grid.thing(cell);
  if (thing == ThingId::none)
    return grid.at(cell) == Ground::grass ? 0 : grid.at(cell) == Ground::water ? 0x27608f : 0x5d6e88;
  const Signposts& signposts = grid.signposts();
  if (signposts.signalling.has(thing)) return palette::white;
  if (signposts.teleporting.has(thing)) return 0xb07bff;
  if (signposts.harmful.has(thing)) return 0x9a4020;
  return grid.at(cell) == Ground::grass ? 0 : grid.at(cell) == Ground::water ? palette::ink : 0x8a7550;
}

void draw_minimap_ground(Canvas& canvas, const MinimapWindow& window, const Frame& frame) {
  canvas.fill(window.box, {0x8fa6a0, 0.14F});
  for (int y = 0; y < window.count.y; ++y) {
    const auto colour_at = [&](int x) { return minimap_colour(frame, window.first + Cell{x, y}); };
    for (int start = 0, end = 0; start < window.count.x; start = end) {
      const std::uint32_t colour = colour_at(start);
      for (++end; end < window.count.x && colour_at(end) == colour;) ++end;
      if (colour == 0) continue;
      canvas.fill({window.box.x + as_float(start) * window.pitch, window.box.y + as_float(y) * window.pitch,
                   as_float(end - start) * window.pitch, window.pitch},
                  colour);
    }
  }
}

void draw_minimap_ring(Canvas& canvas, const MinimapWindow& window, const Ring& ring, Tick now) {
  const float left = as_float(window.first.x);
  const Circle safe = ring.at(now);
  for (int y = window.first.y; y < window.first.y + window.count.y; ++y) {
    for_each_span_outside(safe, as_float(y) + 0.5F, left, left + as_float(window.count.x), [&](float from, float to) {
      const Vec2 at = window.place_of({from, static_cast<double>(y)});
      canvas.fill({at.x, at.y, (to - from) * window.pitch, window.pitch}, {palette::haze, 0.5F});
    });
  }
  const int dots = 6 * ring.to.radius + 1;
  const Point middle{window.first.x + window.count.x / 2.0, window.first.y + window.count.y / 2.0};
  for_each_point_near(ring.to.circle(), dots, middle, std::hypot(window.count.x, window.count.y) / 2, [&](int dot) {
    const Offset way = facing_at(2 * std::numbers::pi_v<float> * as_float(dot) / as_float(dots));
    const Vec2 at = window.place_of(point_of(centre_of(ring.to.centre)) + way * as_float(ring.to.radius));
    if (window.box.contains(at)) canvas.fill(Box::around(at, 2, 2), palette::white);
  });
}

}  // namespace

Box draw_minimap(const HudView& view) {
  Canvas& canvas = view.canvas;
  const MinimapWindow window = minimap_window(view);
  const Box panel = window.box.inset(-8);
  draw_fading_plate(view, panel);
  draw_minimap_ground(canvas, window, view.frame);
  if (view.match().ring) draw_minimap_ring(canvas, window, *view.match().ring, view.frame.tick);

  for (const SeenBody& body : view.frame.bodies) {
    const Vec2 at = window.place_of(body.place);
    if (body.state.kind >= BodyKind::flag || body.side == Side::own || !window.box.contains(at)) continue;
    if (is_hidden(view.frame, view.hud_state, body)) continue;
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
    const BeaconIcon icon = icon_of(view, beacon);
    canvas.icon(icon.sprite, within_edge(point_of(centre_of(beacon.cell))), size_for_width(icon.sprite, 14), icon.tint);
  }
  for (const PartyMember& mate : view.hud_state.party.members) {
    if (mate.cell == Cell{}) continue;
    canvas.icon(Sprite::disc, within_edge(point_of(centre_of(mate.cell))), size_for_width(Sprite::disc, 6),
                palette::ally);
  }
  const auto own = std::ranges::find(view.frame.bodies, Side::own, &SeenBody::side);
  canvas.icon(Sprite::arrow, within_edge(view.frame.camera), 14, palette::own,
              facing_along(own == view.frame.bodies.end() ? straight_up : own->aim));
  return panel;
}

}  // namespace gridfire
