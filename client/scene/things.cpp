#include "client/scene/things.hpp"

#include <algorithm>

namespace gridfire {
namespace {

using tileset::Strip;

constexpr float motion_seconds = 0.3F;
constexpr std::uint32_t pressed_colour = 0x5a6478;

/// A link that is named for a colour has it. Any other has one of those that the colour-blind tell apart best.
std::uint32_t colour_of_link(std::string_view link) {
  constexpr auto colours = std::to_array<std::pair<std::string_view, std::uint32_t>>({{"", palette::gold},
                                                                                      {"blue", 0x56b4ff},
                                                                                      {"red", 0xff5a48},
                                                                                      {"green", 0x48e0a0},
                                                                                      {"purple", 0xd08aff},
                                                                                      {"white", 0xf0f4ff},
                                                                                      {"yellow", 0xf8f060},
                                                                                      {"gold", palette::gold},
                                                                                      {"silver", 0xc9d3e0},
                                                                                      {"orange", 0xff9a3d}});
  for (const auto& [name, colour] : colours) {
    if (name == link) return colour;
  }
  std::size_t sum = 0;
  for (const char letter : link) sum += static_cast<unsigned char>(letter);
  return colours[1 + sum % 6].second;
}

Colour light_on(Cell cell, const LightMap* light) { return light != nullptr ? light->on_thing(cell) : Colour{}; }

void for_each_in_view(const SceneView& view, const ThingLayer& things, auto&& visit) {
  if (!things.grid->has_things()) return;
  const Cell middle = cell_of(view.painter.camera().focus());
  constexpr Cell reach{camera_columns / 2 + 1, camera_rows / 2 + 1};
  for (Cell cell = middle - reach; cell.y <= middle.y + reach.y; ++cell.y) {
    for (cell.x = middle.x - reach.x; cell.x <= middle.x + reach.x; ++cell.x) {
      if (const ThingLook look = things.at(cell); look != ThingLook::none) visit(cell, look);
    }
  }
}

/// One thing, posed for this frame.
struct StandingThing {
  [[nodiscard]] Point place() const { return point_of(centre_of(cell)); }
  [[nodiscard]] float wave(double hertz) const { return view.painter.wave(hertz, cell.x * 0.13 + cell.y * 0.29); }
  [[nodiscard]] Colour link_colour() const { return from_rgb(colour_of_link(link_at(*view.frame.map, cell))); }
  void paint_part(PixelRect source, const SpriteInstance& instance) const {
    view.painter.fixture(source, place(), instance);
  }

  void paint_shadow(float size) const {
    paint_part(tile(Strip::thing_shadow).source, {.at = Offset(0.14F, 0.17F) * size, .size = size});
  }

  /// The leaves of a door slide into the walls, and the bars of a gate sink.
  void paint_barrier(float open) const {
    SpriteInstance leaf{.facing = quad.flip_diagonal ? Offset(0, -1) : Offset(1, 0), .tint = light};
    leaf.stretch = {1.04F, 1.04F};
    if (look == ThingLook::gate) {
      leaf.stretch.y *= 1 - open;
      paint_part(quad.source, leaf);
    } else {
      const int shown = static_cast<int>((1 - open) * tileset::side / 2);
      for (const int side : {-1, 1}) {
        leaf.at = leaf.facing * (static_cast<float>(side) * (0.25F + open / 4));
        paint_part({quad.source.x + tileset::side / 2 - (side < 0 ? shown : 0), quad.source.y, shown, tileset::side},
                   leaf);
      }
    }
    if (look == ThingLook::unlocked_door || open > 0) return;
    paint_part(tile(look == ThingLook::gate ? Strip::button : Strip::lock).source, {.tint = link_colour()});
  }

  /// `jolt` is one just after a hit, and `growth` is zero as the thing appears.
  void paint(float jolt, float growth) const {
    SpriteInstance stance{.size = growth, .tint = light};
    switch (look) {
      case ThingLook::door:
      case ThingLook::unlocked_door:
      case ThingLook::gate:
        return paint_barrier(1 - growth);
      case ThingLook::key:
        paint_shadow(0.45F);
        return paint_part(quad.source, {.at = {0, -0.14F + 0.07F * wave(0.8)}, .size = 1.15F, .tint = link_colour()});
      case ThingLook::raised_switch:
        return paint_part(quad.source, {.size = 1.05F + 0.06F * wave(1.2), .tint = link_colour()});
      case ThingLook::pressed_switch:
        return paint_part(quad.source, {.at = {0, 0.03F}, .size = 0.85F, .tint = from_rgb(pressed_colour)});
      case ThingLook::teleporter:
        return paint_part(quad.source, {.size = 0.85F, .facing = view.painter.spin(-0.7), .tint = link_colour()});
      case ThingLook::bush:
        stance.size *= 1.4F;
        stance.facing = facing_at(0.05F * wave(0.4));
        break;
      default:
        stance.size *= 1.06F;
        stance.facing = facing_at(0.12F * jolt * wave(11));
        stance.stretch = {1 + 0.12F * jolt, 1 - 0.1F * jolt};
    }
    paint_shadow(stance.size * (look == ThingLook::bush || look == ThingLook::barrel ? 0.85F : 1));
    paint_part(quad.source, stance);
  }

  const SceneView& view;
  Cell cell;
  ThingLook look;
  Quad quad;
  Colour light;
};

/// Leaves close thinly over the player. Whoever else is drawn in a bush has been found, and is not covered.
void paint_leaves_over_player(const SceneView& view, const ThingLayer& things, const LightMap* light) {
  const Cell own = cell_of(vec_of(view.frame.camera));
  if (things.at(own) != ThingLook::bush) return;
  const Cell corner = cell_of(vec_of(view.frame.camera - Point{0.5, 0.5}));
  for (const Cell step : {Cell{0, 0}, {1, 0}, {0, 1}, {1, 1}}) {
    const Cell cell = corner + step;
    if (things.at(cell) != ThingLook::bush) continue;
    Colour tint = light_on(cell, light);
    tint.a = 100;
    view.painter.overhead(
        standing_thing(things, cell, ThingLook::bush)->source, point_of(centre_of(cell)),
        {.size = 1.4F, .facing = facing_at(0.1F * view.painter.wave(1.5, step.x * 0.3)), .tint = tint});
  }
}

}  // namespace

ThingLayer thing_layer_of(const Frame& frame) {
  ThingLayer things{.grid = &frame.grid()};
  for (std::size_t index = 0; frame.terrain != nullptr && index < frame.rules->things.size(); ++index) {
    const ThingKind& kind = frame.rules->things[index];
    ThingLook& look = things.looks[static_cast<std::size_t>(thing_at(index))];
    look = thing_look_named(kind.look.str(), kind.ground);
    if (kind.look.str() != "conveyor") continue;
    const Offset way = facing_along(kind.heading);
    const ThingLook along_row = way.x > 0 ? ThingLook::conveyor_east : ThingLook::conveyor_west;
    const ThingLook along_column = way.y > 0 ? ThingLook::conveyor_south : ThingLook::conveyor_north;
    look = std::abs(way.x) > std::abs(way.y) ? along_row : along_column;
  }
  return things;
}

void StandingThings::advance(const Frame& frame, const ThingLayer& things, float seconds) {
  for (Motion& motion : motions_) motion.left = std::max(0.F, motion.left - seconds / motion_seconds);
  const auto start = [&](Cell cell, std::optional<ThingLook> was) {
    const auto running = std::ranges::find(motions_, cell, &Motion::cell);
    (running != motions_.end() ? *running : motions_[started_++ % motions_.size()]) = {cell, was, 1};
  };
  for (const Cue& cue : frame.cues) {
    if (cue.kind != CueKind::wall_hit) continue;
    const Cell struck = cell_of(vec_of(cue.place + facing_along(cue.direction) * 0.2F));
    if (things.at(struck) != ThingLook::none) start(struck, std::nullopt);
  }
  for (const SeenEdit& edit : frame.edits) {
    if (is_seen(frame, edit)) start(edit.cell, things.of(edit.was));
  }
}

void StandingThings::paint_glows(const SceneView& view, const ThingLayer& things) const {
  for_each_in_view(view, things, [&](Cell cell, ThingLook look) {
    const bool linked = look == ThingLook::key || look == ThingLook::raised_switch || look == ThingLook::teleporter;
    if (!linked && look != ThingLook::chest) return;
    const Point place = point_of(centre_of(cell));
    const std::uint32_t colour = linked ? colour_of_link(link_at(*view.frame.map, cell)) : palette::gold;
    const float pulse = view.painter.wave(0.8, cell.x * 0.13);
    view.painter.shine({place, 2.5F, colour, 0.7F});
    view.painter.decal(Sprite::glow, place,
                       {.size = 2.4F, .tint = from_rgb(colour, 0.36F + 0.08F * pulse), .glows = true});
    if (look == ThingLook::key || look == ThingLook::chest)
      view.painter.thing(Sprite::spark, place, {.at = {0.3F, -0.35F}, .size = std::max(0.F, pulse - 0.4F)});
  });
}

void StandingThings::paint(const SceneView& view, const ThingLayer& things, const LightMap* light) const {
  const auto posed = [&](Cell cell, ThingLook look) -> std::optional<StandingThing> {
    const std::optional<Quad> quad = standing_thing(things, cell, look);
    if (!quad) return std::nullopt;
    return StandingThing{view, cell, look, *quad, light_on(cell, light)};
  };
  for_each_in_view(view, things, [&](Cell cell, ThingLook look) {
    const std::optional<StandingThing> thing = posed(cell, look);
    if (!thing) return;
    const auto motion = std::ranges::find(motions_, cell, &Motion::cell);
    const float left = motion != motions_.end() ? motion->left : 0;
    const bool appears = left > 0 && motion->was && !standing_thing(things, cell, *motion->was);
    thing->paint(appears ? 0 : left * left, appears ? 1 - left * left : 1);
  });
  for (const Motion& motion : motions_) {
    const ThingLook now = motion.left > 0 ? things.at(motion.cell) : ThingLook::none;
    if (!motion.was || (now != ThingLook::open_door && now != ThingLook::open_gate)) continue;
    if (const std::optional<StandingThing> opening = posed(motion.cell, *motion.was)) opening->paint(0, motion.left);
  }
  paint_leaves_over_player(view, things, light);
}

}  // namespace gridfire
