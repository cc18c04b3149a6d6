#pragma once

#include <algorithm>
#include <array>

#include "client/assets/palette.hpp"
#include "common/rules/match_status.hpp"

namespace gridfire {

/// Says what a mode counts, which decides what the HUD shows.
enum class Scoring : std::uint8_t {
  points,
  waves,
  ladder,  ///< A player's score is its rung, which gives it its one weapon.
};

struct ModePicture {
  std::string_view sprite;
  float size = 62;  ///< A tile of the sprite takes this many of the canvas's units.
  bool faces_left = false;
};

/// Holds how the menus and the HUD show a mode.
struct ModeStyle {
  ModeKind mode;
  Scoring scoring;
  std::string_view blurb;
  std::uint32_t colour;
  ModePicture left;
  ModePicture right;
};

/// The menu shows the modes in this order.
// clang-format off
constexpr auto mode_styles = std::to_array<ModeStyle>({
    {ModeKind::horde, Scoring::waves, "Hold out against growing waves.",
     palette::monster, {"player_own"}, {.sprite = "enemy/chaser", .faces_left = true}},
    {ModeKind::campaign, Scoring::points, "Four acts, each with its boss.",
     palette::health, {"player_own"}, {"exit", 44}},
    {ModeKind::dm, Scoring::points, "No teams. The most kills wins.",
     palette::foe, {"player_own"}, {"skull", 54}},
    {ModeKind::tdm, Scoring::points, "Two teams race to the score limit.",
     palette::ally, {"player_ally"}, {.sprite = "player_foe", .faces_left = true}},
    {ModeKind::ctf, Scoring::points, "Take their flag, and guard yours.",
     palette::gold, {"flag_ally"}, {"flag_foe"}},
    {ModeKind::royale, Scoring::points, "One life, and a closing ring.",
     palette::haze, {"player_own"}, {"ui/crown", 40}},
    {ModeKind::gungame, Scoring::ladder, "Each kill gives the next weapon.",
     palette::own, {"weapon/rocket", 40}, {"weapon/sword", 40}},
});
// clang-format on
static_assert(mode_styles.size() == mode_facts.size(), "each mode needs a style");

inline const ModeStyle& mode_style(ModeKind mode) { return *std::ranges::find(mode_styles, mode, &ModeStyle::mode); }

}  // namespace gridfire
