#pragma once

#include <cstdint>
#include <iterator>

#include "common/rules/rules.hpp"

namespace gridfire {

/// Each is drawn in `art/NAME.svg`. After changing this list or a drawing, run `art/make`.
// clang-format off
enum class Sprite : std::uint8_t {
  // Bodies face right and are about a tile across.
  player_own, player_ally, player_foe, downed, boot, shield,
  wanderer, chaser, gunner, dodger, boss, leg, jaws,
  // These guns are seen from above, as they are held.
  held_pistol, held_machine_gun, held_shotgun, held_rifle, held_ricochet, held_rocket,
  // These are seen from the side, for pickups and the HUD, and are at most 1.5 tiles by 0.75.
  pistol, machine_gun, shotgun, rifle, ricochet, rocket,
  health, ammo, flag_ally, flag_foe, base, exit,
  // These are white, to be tinted.
  tracer, flash, spark, smoke, glow, ring, shockwave, halo, splat, scorch, shard, disc, solid,
  enemy_bullet, missile, fireball,
  // These are white with a dark outline, a tile across. The arrow points right.
  crosshair, hit_marker, arrow, skull, cross,
  // The logo holds the emblem and the name, and is 12 tiles by 2.2.
  logo,
};
// clang-format on

/// These show a weapon from the side, and from above.
Sprite weapon_sprite(WeaponLook look);
Sprite held_sprite(WeaponLook look);
Sprite enemy_sprite(Behaviour behaviour);

/// A sprite's place in atlas.png, in pixels. The pivot is measured from the region's corner.
struct AtlasRegion {
  float x, y, width, height, pivot_x, pivot_y;
};

#include "client/assets/atlas.inc"
static_assert(std::size(atlas_regions) == static_cast<std::size_t>(Sprite::logo) + 1, "run client/assets/art/make");

constexpr const AtlasRegion& region_of(Sprite sprite) { return atlas_regions[static_cast<std::size_t>(sprite)]; }

}  // namespace gridfire
