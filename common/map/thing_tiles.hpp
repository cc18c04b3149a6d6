#pragma once

// This file draws things with a theme's tiles, on any map.

#include <string_view>

#include "common/map/tileset.hpp"

namespace gridfire {

// clang-format off
enum class ThingLook : std::uint8_t {
  none, crate, barrel, cracked_wall, rubble, door, unlocked_door, open_door, key, raised_switch, pressed_switch, chest,
  open_chest, bush, gate, open_gate, mud, ice, lava, spikes, pit, teleporter, pillar, ice_block, plate,
  conveyor_east, conveyor_south, conveyor_west, conveyor_north,
};
// clang-format on

/// A look that has no drawing gets a plain one, which tells the ground that the thing makes.
ThingLook thing_look_named(std::string_view name, Ground ground = Ground::grass);

/// Tells how the things of a grid look.
struct ThingLayer {
  [[nodiscard]] ThingLook of(ThingId thing) const { return looks[static_cast<std::size_t>(thing)]; }
  [[nodiscard]] ThingLook at(Cell cell) const { return of(grid->thing(cell)); }
  /// Returns whether a door or a gate on the cell spans it from top to bottom.
  [[nodiscard]] bool spans_upright(Cell cell) const;

  const Grid* grid = nullptr;
  /// There is one for each `ThingId`.
  std::array<ThingLook, max_thing_kinds + 1> looks{};
};

/// A cracked wall has a top, four edges and its cracks.
constexpr int most_thing_quads = 6;

/// Appends what lies flat of the thing on a cell. Returns whether that changes with time.
bool append_flat_thing(const ThingLayer& things, Cell cell, std::chrono::milliseconds time, std::vector<Quad>& quads);
/// Returns the part of the thing that stands on that, and may move.
std::optional<Quad> standing_thing(const ThingLayer& things, Cell cell, ThingLook look);

}  // namespace gridfire
