#include "client/scene/air.hpp"

#include "common/map/builtin_tiles.hpp"

namespace gridfire {
namespace {

constexpr std::uint32_t lantern_colour = 0xffe2b8;
constexpr int lamp_reach = 5;

void paint_lamp(const SceneView& view, const Atmosphere& atmosphere, Cell cell, Lamp lamp) {
  const Painter& painter = view.painter;
  const double phase = cell.x * 0.37 + cell.y * 0.61;
  const float lick = atmosphere.lamps_burn ? 0.6F * painter.wave(2.3, phase) + 0.4F * painter.wave(5.1, phase) : 0;
  const Point place = point_of(centre_of(cell));
  const bool hung = lamp == Lamp::hung;
  painter.shine({place - Point{0, hung ? 0.3 : 0}, hung ? lamp_reach : lamp_reach - 1.5F, atmosphere.lamp,
                 (atmosphere.lamps_burn ? 1.1F : 0.6F) + (view.flashes ? 0.08F * lick : 0)});
  if (!painter.shows(place, 2)) return;
  const Offset at(0, hung ? -0.85F : -0.1F);
  painter.decal(Sprite::glow, place, {.at = at, .size = 2, .tint = from_rgb(atmosphere.lamp, 0.35F), .glows = true});
  if (hung && atmosphere.lamps_burn) {
    painter.thing(Sprite::flame, place,
                  {.at = at - Offset(0, 0.1F), .size = 0.62F, .stretch = {1 - 0.1F * lick, 1 + 0.18F * lick}});
  }
}

}  // namespace

void paint_lamps(const SceneView& view, const Atmosphere& atmosphere) {
  if (atmosphere.lantern > 0) view.painter.shine({view.frame.camera, atmosphere.lantern, lantern_colour, 0.55F});
  const Cell middle = cell_of(view.painter.camera().focus());
  constexpr Cell reach{camera_columns / 2 + lamp_reach, camera_rows / 2 + lamp_reach};
  for (Cell cell = middle - reach; atmosphere.lamp != 0 && cell.y <= middle.y + reach.y; ++cell.y) {
    for (cell.x = middle.x - reach.x; cell.x <= middle.x + reach.x; ++cell.x) {
      const Lamp lamp = lamp_at(view.frame.map->grid, cell);
      if (lamp == Lamp::hung || (lamp == Lamp::standing && view.frame.grid().thing(cell) == ThingId::none))
        paint_lamp(view, atmosphere, cell, lamp);
    }
  }
  constexpr int most_lanterns = 8;
  for (int lit = 0; const SeenBody& body : view.frame.bodies) {
    const bool friendly = body.state.kind == BodyKind::player && body.side == Side::friendly;
    if (friendly && atmosphere.lantern > 0 && lit++ < most_lanterns)
      view.painter.shine({body.place, atmosphere.lantern / 2, lantern_colour, 0.35F});
  }
}

void paint_motes(const Painter& painter, const Atmosphere& atmosphere) {
  const Point middle = point_of(painter.camera().focus());
  constexpr Point field{camera_columns + 2, camera_rows + 2};
  Random dice{1};
  for (int mote = 0; mote < atmosphere.motes; ++mote) {
    const auto roll = [&] { return dice.below(1024) / 1024.0; };
    const Point start{roll() * field.x, roll() * field.y};
    const double nearness = 0.6 + 0.7 * roll();
    const float sway = painter.wave(0.2 * nearness, start.x);
    // What is nearer moves faster, also as the camera moves.
    const Point away = start + Point{atmosphere.wind.x, atmosphere.wind.y} * (nearness * painter.now()) -
                       middle * (0.9 + 0.25 * nearness);
    painter.overhead(tile(tileset::Strip::mote).source,
                     middle + Point{std::remainder(away.x, field.x), std::remainder(away.y, field.y)},
                     {.at = {0.5F * sway, 0},
                      .size = atmosphere.mote_size * static_cast<float>(nearness),
                      .facing = facing_at(2 * sway),
                      .tint = from_rgb(palette::white, 0.55F + 0.2F * sway)});
  }
}

}  // namespace gridfire
