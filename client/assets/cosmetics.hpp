#pragma once

#include <array>

#include "client/assets/sprites.hpp"

// Players choose these by index, and replays store the index, so each list only grows at its end.

namespace gridfire {

struct PlayerColour {
  std::string_view name;
  std::uint32_t rgb;
};

// clang-format off
constexpr std::array<PlayerColour, 12> player_colours{{
    {"aqua", 0x4fe8dc}, {"blue", 0x4da3ff}, {"lime", 0xa8f04f}, {"yellow", 0xffe14d}, {"orange", 0xff9a3d},
    {"red", 0xff5252}, {"pink", 0xff94d0}, {"violet", 0xae7dff}, {"green", 0x2fc472}, {"brown", 0xb98050},
    {"white", 0xf6fbff}, {"slate", 0x6b7896},
}};
constexpr std::array<std::string_view, 13> hat_names{
    "none", "cap", "top_hat", "crown", "cowboy", "viking", "wizard", "pirate", "chef", "party", "bunny", "propeller",
    "sprout",
};
// clang-format on
constexpr std::array<std::string_view, 8> emote_names{"hello", "yes", "no", "thanks", "laugh", "sad", "love", "help"};

// An index past the end of its list wraps round, since it may come from a newer game.

constexpr std::uint32_t player_colour(std::size_t index) { return player_colours[index % player_colours.size()].rgb; }
/// A hat's pivot is the middle of a head that is three quarters of a tile across.
inline std::optional<Sprite> hat_sprite(std::size_t index) {
  // Every player in view asks in every frame, so the names are looked up once.
  static const auto sprites = [] {
    std::array<std::optional<Sprite>, hat_names.size()> found;
    for (std::size_t hat = 0; hat < found.size(); ++hat) found[hat] = find_sprite("hat", hat_names[hat]);
    return found;
  }();
  return sprites[index % sprites.size()];
}
inline Sprite emote_sprite(std::size_t index) {
  return find_sprite("emote", emote_names[index % emote_names.size()]).value();
}

}  // namespace gridfire
