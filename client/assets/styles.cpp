#include "client/assets/styles.hpp"

#include <algorithm>
#include <array>

namespace gridfire {
namespace {

using enum ShotMotion;
using enum Handling;

// clang-format off
constexpr auto gun_styles = std::to_array<GunStyle>({
    // name, colour, shot, motion, shot size, tracer length and width, flash, recoil, shake, handling
    {"pistol",           0xffe9a8, "",          steady,   1,    1.5F, .72F, .62F,  .07F, 0,    ejects},
    {"machine_gun",      0xffcf4a, "",          steady,   1,    1.8F, .7F,  .72F,  .06F, 0,    ejects},
    {"shotgun",          0xffb066, "",          steady,   1,    .8F,  .75F, 1.2F,  .18F, .11F, ejects},
    {"rifle",            0x6fe3ff, "",          steady,   1,    5.5F, .95F, 1,     .2F,  .08F, ejects},
    {"ricochet",         0x9dff5c, "",          steady,   1,    1.4F, 1.3F, .66F,  .08F},
    {"rocket",           0xff9d3d, "missile",   smokes,   1,    1.5F, 1.7F, 1.15F, .2F,  .12F},
    {"sword",            0xd8f6ff, "slash",     swells,   1.3F, 0,    0,    0,     0,    0,    swings},
    {"flamer",           0xff8f3d, "flame",     swells,   1.3F, 0,    0,    .5F,   .02F},
    {"lightning",        0x8fb8ff, "bolt",      crackles, 1.5F, 3,    .5F,  .8F,   .08F},
    {"rail",             0xc49bff, "",          steady,   1,    11,   2,    1.5F,  .28F, .16F},
    {"grenade_launcher", 0xffcf4a, "grenade",   spins,    1,    .6F,  .9F,  .8F,   .16F, .05F},
    {"mines",            0x3fd8c8, "mine",      spins,    1,    0,    0,    0,     -.15F},
    {"disc",             0x3fd8c8, "saw",       spins,    .9F,  1.4F, 2.4F, 0,     .14F},
    {"hornets",          0xffe14d, "hornet",    crackles, 1,    .9F,  .4F,  .6F,   .08F},
    {"freeze_ray",       0x9fe8ff, "ice_shard", spins,    .8F,  4.5F, 1.3F, .45F,  .01F},
    {"minigun",          0xffd9a0, "",          steady,   1,    2.4F, .5F,  .95F,  .05F, .025F, ejects},
    {"harpoon",          0xd8f6ff, "spear",     roped,    1.1F, 0,    0,    .4F,   .2F,  .06F},
    {"mender",           0x6ee87a, "plus",      spins,    .8F,  4.5F, 1.1F, .4F,   0},
    {"mortar",           0xffcf4a, "shell",     smokes,   1,    0,    0,    1.1F,  .26F, .12F},
    {"carbine",          0xfff6e0, "",          steady,   1,    3,    .55F, .7F,   .09F, 0,    ejects},
    {"vortex",           0xb07bff, "whirl",     spins,    1,    1.4F, 2.2F, .9F,   .14F},
    {"flak",             0xff8f3d, "flak",      steady,   1,    1.3F, 1.3F, 1.2F,  .22F, .1F,  ejects},
    {"blunderbuss",      0xe8c070, "scrap",     spins,    .9F,  .7F,  .6F,  1.7F,  .34F, .2F},
    {"acid",             0xc6f53c, "blob",      crackles, 1.1F, 0,    0,    .5F,   .1F},
    // Only effects fire these.
    {"shard",            0xff8f3d, "shard",     steady,   1,    .7F,  .5F},
    {"ice_shard",        0x9fe8ff, "ice_shard", steady,   1,    .7F,  .5F},
    {"needle",           0xffe9d6, "needle",    steady,   1,    .6F,  .3F},
    {"wisp",             0xa8ffe4, "wisp",      crackles, 1,    1.2F, 1.2F},
    {"hornet",           0xffe14d, "hornet",    crackles, 1,    .9F,  .4F},
    {"grenade",          0xffcf4a, "grenade",   spins,    1.1F, 0,    0},
    {"turret_round",     0x5ff0e6, "",          steady,   1,    1.2F, .6F},
    // Enemies fire these. Each has a white heart in a red rim, which no player's shot has.
    {"orb",              0xff4d79, "orb",       steady,   .8F,  .9F,  1.5F, .62F,  .1F},
    {"shell",            0xff4d79, "bomb",      spins,    1,    0,    0,    1.1F},
    {"sliver",           0xff4d79, "sliver",    steady,   1,    4,    1,    1},
    {"thorn",            0xff4d79, "thorn",     steady,   .9F,  .8F,  1.2F},
    {"ember",            0xff6a3d, "ember",     spins,    .9F,  1,    1.6F, 1},
    {"icicle",           0xff4d79, "icicle",    steady,   .9F,  .9F,  1.2F},
});

constexpr auto enemy_styles = std::to_array<EnemyStyle>({
    // name, colour, radius, legs each side, hovers, breath, breath hertz
    {"wanderer",     0xffb02e, .36F,  0, true,  .04F, 1.8F},
    {"chaser",       0xff5468, .35F,  3},
    {"gunner",       0xff7ab8, .41F},
    {"dodger",       0xc868ff, .34F,  0, true,  .04F, 1.8F},
    {"charger",      0xf07a3a, .52F,  0, false, .05F, 2.2F},
    {"bomber",       0xff5a2a, .38F,  2, false, .05F, 3},
    {"shieldbearer", 0xff8fb1, .46F},
    {"healer",       0xffb3d9, .38F,  0, true},
    {"nest",         0xf5b042, .76F,  0, false, .05F, .6F},
    {"mortar",       0xffb02e, .46F,  0, false, .01F},
    {"splitter",     0xc24cf0, .58F,  0, false, .1F,  1.6F},
    {"sniper",       0xff2d55, .33F,  0, false, .01F},
    {"swarmer",      0xffb02e, .19F,  0, true,  .16F, 11},
    {"burrower",     0xf0909a, .45F,  0, false, .07F, 2.5F},
    {"minelayer",    0xffd23a, .42F,  3},
    {"mine",         0xff3d6e, .23F,  0, false, .06F, 2},
    {"grabber",      0xb566f5, .45F,  3, false, .06F, 1.4F},
    {"warden",       0xe8345a, .85F},
    {"queen",        0xffb02e, 1.05F, 0, true,  .035F, 8},
    {"crucible",     0xff8f3d, 1.1F,  0, false, .015F, .7F},
    {"rimefang",     0xa98af0, .92F,  0, false, .04F, 1.3F},
});

constexpr auto prop_styles = std::to_array<PropStyle>({
    {"mine",          0x3fd8c8, PropForm::beacon},
    {"turret",        0x3fd8c8, PropForm::solid,  .33F},
    {"shield_wall",   0x8fd8ff, PropForm::solid,  .4F},
    {"healing_field", 0x6ee87a, PropForm::beacon},
    {"decoy",         0xffffff, PropForm::player},
    {"whirl",         0xb07bff, PropForm::whirl,  .9F},
    {"acid_pool",     0xc6f53c, PropForm::puddle, .68F},
    {"fire_patch",    0xff8f3d, PropForm::blaze,  .6F},
});
// clang-format on

template <class Style, std::size_t Size>
Style style_named(const std::array<Style, Size>& styles, std::string_view name) {
  const auto found = std::ranges::find(styles, name, &Style::name);
  return found == styles.end() ? Style{} : *found;
}

}  // namespace

GunStyle gun_style(std::string_view name) { return style_named(gun_styles, name); }
EnemyStyle enemy_style(std::string_view name) { return style_named(enemy_styles, name); }
PropStyle prop_style(std::string_view name) { return style_named(prop_styles, name); }

}  // namespace gridfire
