#pragma once

#include <array>

#include "client/assets/palette.hpp"
#include "client/assets/sounds.hpp"
#include "client/session/frame.hpp"

namespace gridfire {

/// Says how a weapon looks and sounds. Lengths are in tiles.
struct GunStyle {
  Sound sound;
  std::uint32_t colour;
  /// The muzzle is this far from the centre of the player who holds it.
  float muzzle;
  float flash;
  float recoil;
  float tracer_length;
  float tracer_width;
  /// The view of the player who fires it jumps this far.
  float shake;
};

constexpr std::array<GunStyle, 7> gun_styles{{
    {Sound::pistol, 0xffe9a8, 0.78F, 0.62F, 0.07F, 1.5F, 0.72F, 0},
    {Sound::machine_gun, 0xffcf4a, 1.0F, 0.72F, 0.06F, 1.8F, 0.7F, 0},
    {Sound::shotgun, 0xffb066, 0.97F, 1.2F, 0.18F, 0.8F, 0.75F, 0.11F},
    {Sound::rifle, 0x6fe3ff, 1.2F, 1.0F, 0.2F, 5.5F, 0.95F, 0.08F},
    {Sound::ricochet, 0x9dff5c, 0.97F, 0.66F, 0.08F, 1.4F, 1.3F, 0},
    {Sound::rocket, 0xff9d3d, 0.95F, 1.15F, 0.2F, 1.5F, 1.7F, 0.12F},
    {Sound::enemy_shot, 0xff4d79, 0.78F, 0.62F, 0.1F, 0.9F, 1.5F, 0},
}};

inline std::size_t style_number(const Look& look) {
  return (std::ranges::find(first_looks, look.str()) - first_looks.begin()) % first_looks.size();
}

inline const GunStyle& style_of(const Weapon& weapon) { return gun_styles[style_number(weapon.look)]; }

/// Says how an enemy's picture is drawn. Lengths are in tiles, at the size at which it was drawn.
struct EnemyStyle {
  std::uint32_t colour;
  /// The picture fits an enemy of this radius.
  float radius;
  float muzzle;
  int legs_each_side;
  bool hovers;
};

constexpr auto enemy_styles = std::to_array<EnemyStyle>({
    {0xffb02e, 0.36F, 0.55F, 0, true},
    {0xff5468, 0.35F, 0.5F, 3, false},
    {0xff7ab8, 0.41F, 0.72F, 0, false},
    {0xc868ff, 0.34F, 0.45F, 0, true},
    {0xe8345a, 0.85F, 1.42F, 0, false},
});

inline const EnemyStyle& style_of(const EnemyKind& kind) {
  return enemy_styles[named<std::size_t>(first_enemy_looks, kind.look.str()).value_or(kind.boss ? 4 : 1)];
}

constexpr std::uint32_t colour_of(Side side) {
  return side == Side::own ? palette::own : side == Side::friendly ? palette::ally : palette::foe;
}

inline std::uint32_t colour_of(BodyState state, Side side, const Rules& rules) {
  return state.kind == BodyKind::enemy ? style_of(rules.enemies[state.variant]).colour : colour_of(side);
}

}  // namespace gridfire
