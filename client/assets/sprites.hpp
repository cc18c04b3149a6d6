#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

namespace gridfire {

/// The members are what the code itself draws, each from `art/NAME.svg`. The drawings in the subfolders of `art` have
/// the values that follow, and are found by name. After changing this list or a drawing, run `art/make`.
// clang-format off
enum class Sprite : std::uint16_t {  // NOLINT(performance-enum-size): the named drawings follow these.
  // Bodies face right and are about a tile across.
  player_own, player_ally, player_foe, downed, boot, shield, leg, jaws,
  // A suit takes its player's colour, and so does the bust of a portrait. A ring takes the team's.
  suit, helmet, bust, face, ring_ally, ring_foe,
  health, ammo, flag_ally, flag_foe, base, exit,
  // These are white, to be tinted.
  tracer, flash, spark, smoke, glow, ring, shockwave, halo, splat, scorch, shard, disc, solid,
  fireball, flame, flake, plate, mound, dashed_ring, zone, chevron,
  // These are white with a dark outline, a tile across. The arrow points right.
  crosshair, hit_marker, arrow, skull, cross, bubble,
  // The logo holds the emblem and the name, and is 12 tiles by 2.2.
  logo,
};
// clang-format on

/// Returns the sprite that is drawn in `art/FOLDER/NAME.svg`, if there is one.
std::optional<Sprite> find_sprite(std::string_view folder, std::string_view name);
/// `path` is like "perk/swift" or "skull". Returns a star if there is no such drawing.
Sprite sprite_named(std::string_view path);

constexpr int atlas_width = 2048;
constexpr int atlas_height = 2728;

/// A sprite's place in atlas.png, in pixels. The pivot is measured from the region's corner.
struct AtlasRegion {
  std::string_view name;
  float x, y, width, height, pivot_x, pivot_y;
  /// A tile of the drawing takes this many pixels.
  float tile;
};

const AtlasRegion& region_of(Sprite sprite);

}  // namespace gridfire
