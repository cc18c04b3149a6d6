#include "common/map/thing_tiles.hpp"

#include <algorithm>

namespace gridfire {
namespace {

using tileset::Strip;

struct ThingTiles {
  std::string_view name;
  std::optional<Strip> flat;
  std::optional<Strip> standing;
};

/// These are in the order of `ThingLook`.
constexpr auto thing_tiles = std::to_array<ThingTiles>({
    {"", {}, {}},
    {"crate", {}, Strip::crate},
    {"barrel", {}, Strip::barrel},
    {"cracked_wall", Strip::cracks, {}},
    {"rubble", Strip::rubble, {}},
    {"door", Strip::threshold, Strip::door},
    {"unlocked_door", Strip::threshold, Strip::door},
    {"open_door", Strip::threshold, {}},
    {"key", {}, Strip::key},
    {"switch", Strip::plate, Strip::button},
    {"pressed_switch", Strip::plate, Strip::button},
    {"chest", {}, Strip::chest},
    {"open_chest", Strip::open_chest, {}},
    {"bush", {}, Strip::bush},
    {"gate", Strip::threshold, Strip::gate},
    {"open_gate", Strip::threshold, {}},
    {"mud", Strip::mud, {}},
    {"ice", Strip::ice, {}},
    {"lava", Strip::lava, {}},
    {"spikes", Strip::spikes, {}},
    {"pit", Strip::pit, {}},
    {"teleporter", Strip::pad, Strip::swirl},
    {"pillar", {}, Strip::pillar},
    {"ice_block", {}, Strip::ice_block},
    {"plate", Strip::plate, {}},
    {"conveyor_east", Strip::belt, {}},
    {"conveyor_south", Strip::belt, {}},
    {"conveyor_west", Strip::belt, {}},
    {"conveyor_north", Strip::belt, {}},
});
static_assert(thing_tiles.size() == static_cast<std::size_t>(ThingLook::conveyor_north) + 1);

const ThingTiles& tiles_of(ThingLook look) { return thing_tiles[static_cast<std::size_t>(look)]; }

std::optional<tileset::Pool> pool_of(ThingLook look) {
  // clang-format off
  switch (look) {
    case ThingLook::mud: return {{Strip::mud, {}, Strip::mud_mark, 70}};
    case ThingLook::ice: return {{Strip::ice, {}, Strip::ice_mark, 75}};
    case ThingLook::lava: return {{Strip::lava, Strip::lava_glint, Strip::lava_mark, 30}};
    case ThingLook::pit: return {{Strip::pit, {}, {}}};
    default: return std::nullopt;
  }
  // clang-format on
}

}  // namespace

ThingLook thing_look_named(std::string_view name, Ground ground) {
  const auto found = std::ranges::find(thing_tiles.begin() + 1, thing_tiles.end(), name, &ThingTiles::name);
  if (found != thing_tiles.end()) return static_cast<ThingLook>(found - thing_tiles.begin());
  return ground == Ground::grass ? ThingLook::plate : ground == Ground::water ? ThingLook::pit : ThingLook::pillar;
}

bool ThingLayer::spans_upright(Cell cell) const {
  const auto holds = [&](Cell step) {
    return stops_bullets(grid->at(cell + step)) || tiles_of(at(cell + step)).flat == Strip::threshold ? 1 : 0;
  };
  return holds({0, -1}) + holds({0, 1}) > holds({-1, 0}) + holds({1, 0});
}

bool append_flat_thing(const ThingLayer& things, Cell cell, std::chrono::milliseconds time, std::vector<Quad>& quads) {
  const ThingLook look = things.at(cell);
  const std::optional<Strip> flat = tiles_of(look).flat;
  const auto is_pond = [&](Cell at) {
    return things.grid->at(at) == Ground::water && things.at(at) == ThingLook::none;
  };
  if (is_pond(cell)) {
    const tileset::Joints clear =
        tileset::joints_of(cell, [&](Cell other) { return things.at(other) != ThingLook::mud; });
    if (clear != tileset::all_inside) append_edges(Strip::silt, clear, quads);
  }
  if (!flat) return false;
  const auto joints = [&] {
    return tileset::joints_of(
        cell, [&](Cell other) { return things.at(other) == look || (look == ThingLook::mud && is_pond(other)); });
  };
  if (const std::optional<tileset::Pool> pool = pool_of(look)) return append_pool(*pool, cell, joints(), time, quads);
  if (flat == Strip::belt) {
    // Its pattern repeats in half a cell, so this is 3.5 cells a second, as the stock conveyors run.
    Quad& belt = quads.emplace_back(tile(Strip::belt, tileset::frame_at(time * 63 / 5)));
    belt.flip_diagonal = look == ThingLook::conveyor_south || look == ThingLook::conveyor_north;
    belt.flip_x = look == ThingLook::conveyor_west;
    belt.flip_y = look == ThingLook::conveyor_north;
    return true;
  }
  if (look == ThingLook::cracked_wall) {
    quads.push_back(tileset::share_of(tileset::top_area, cell));
    append_edges(Strip::wall, joints(), quads);
  }
  Quad& quad = quads.emplace_back(tile(*flat));
  quad.flip_diagonal = flat == Strip::threshold && things.spans_upright(cell);
  if (flat == Strip::cracks || flat == Strip::rubble) {
    Random dice = tileset::dice_of(cell);
    for (bool* flip : {&quad.flip_x, &quad.flip_y, &quad.flip_diagonal}) *flip = dice.percent(50);
  }
  return false;
}

std::optional<Quad> standing_thing(const ThingLayer& things, Cell cell, ThingLook look) {
  const ThingTiles& tiles = tiles_of(look);
  if (!tiles.standing) return std::nullopt;
  Quad quad = tile(*tiles.standing, look == ThingLook::bush ? tileset::dice_of(cell).below(tileset::variants) : 0);
  quad.flip_diagonal = tiles.flat == Strip::threshold && things.spans_upright(cell);
  return quad;
}

}  // namespace gridfire
