#pragma once

#include <cstdint>

#include "common/rules/body.hpp"

/// The colours of the art, as 0xRRGGBB, for whatever is drawn to match it.
namespace gridfire::palette {

/// Ink draws outlines, and the frame round the view.
constexpr std::uint32_t ink = 0x10151f;
constexpr std::uint32_t white = 0xffffff;
/// The player's side is always cool and the other warm, whichever team the server put them in.
constexpr std::uint32_t own = 0x5ff0e6;
constexpr std::uint32_t ally = 0x4da3ff;
constexpr std::uint32_t foe = 0xff6a3d;
constexpr std::uint32_t monster = 0xff4d79;
constexpr std::uint32_t health = 0x6ee87a;
constexpr std::uint32_t gold = 0xffcf4a;
/// This lies outside a royale's ring, in the world and on the minimap.
constexpr std::uint32_t haze = 0xb04ae8;

/// Returns the colour that marks a weapon's tier.
constexpr std::uint32_t tier(int number) { return number <= 0 ? 0xc9d3e0 : number == 1 ? 0x5cb8ff : 0xffb02e; }

/// Returns the team that is drawn in cool colours for a player of `own_team`, or for one who has none.
constexpr Team cool_team(Team own_team) { return own_team.is_numbered() ? own_team : Team::blue; }

}  // namespace gridfire::palette
