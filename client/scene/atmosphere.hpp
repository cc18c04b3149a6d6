#pragma once

#include <array>

#include "client/platform/geometry.hpp"
#include "common/map/map.hpp"

namespace gridfire {

/// Holds how a theme is lit, and what drifts in its air. Colours are 0xRRGGBB.
struct Atmosphere {
  /// The ground gets this light where no other falls. White shows a theme's picture as it is drawn.
  std::uint32_t ambient;
  /// Passing clouds take up to this share of it.
  float clouds = 0;
  /// A theme without lamps has black ones.
  std::uint32_t lamp = 0;
  bool lamps_burn = false;
  /// The player's lantern reaches this many tiles, and others' half as far.
  float lantern = 0;
  /// The scenery gives off this light.
  std::uint32_t scenery = 0;
  /// This is the colour of what feet kick up, and of a wall's debris.
  std::uint32_t dust;
  /// Motes are this many tiles across, and drift this many tiles a second.
  int motes;
  float mote_size;
  Vec2 wind;
};

constexpr Atmosphere atmosphere_of(Theme theme) {
  // clang-format off
  constexpr auto atmospheres = std::to_array<Atmosphere>({
      {.ambient = 0xe8e8dc, .clouds = 0.2F, .dust = 0xd9cfae, .motes = 18, .mote_size = 0.42F, .wind = {1.1F, 0.5F}},
      {.ambient = 0x9c9cb0, .lamp = 0xffe0a0, .lantern = 7, .scenery = 0x70482c, .dust = 0xa9b6ba, .motes = 36,
       .mote_size = 0.3F, .wind = {0.5F, -1.1F}},
      {.ambient = 0x4a5078, .lamp = 0xffa850, .lamps_burn = true, .lantern = 11, .scenery = 0x585050, .dust = 0xb0aaba,
       .motes = 30, .mote_size = 0.4F, .wind = {0.15F, -0.2F}},
      {.ambient = 0xc8d2e6, .clouds = 0.13F, .lamp = 0x309090, .dust = 0xeaf5fd, .motes = 110, .mote_size = 0.36F,
       .wind = {-1.3F, 1.5F}},
  });
  // clang-format on
  static_assert(atmospheres.size() == theme_names.size());
  return atmospheres[static_cast<std::size_t>(theme)];
}

}  // namespace gridfire
