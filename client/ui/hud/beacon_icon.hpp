#pragma once

#include "client/ui/hud/hud_view.hpp"

namespace gridfire {

/// Says how the minimap and the arrows show a beacon.
struct BeaconIcon {
  Sprite sprite;
  Tint tint;    ///< This tints the sprite.
  Tint colour;  ///< This tints its arrow.
};

inline BeaconIcon icon_of(const HudView& view, const Beacon& beacon) {
  const Tint side = view.tint_of(beacon.team);
  switch (beacon.kind) {
    case BeaconKind::exit:
      return {Sprite::exit, {}, palette::health};
    case BeaconKind::rally:
      return {Sprite::ring, palette::gold, palette::gold};
    case BeaconKind::pylon:
      return {sprite_named("aim/pylon"), {}, palette::gold};
    case BeaconKind::core:
      return {sprite_named("aim/core"), {}, palette::gold};
    case BeaconKind::socket:
      return {sprite_named("aim/socket"), {}, palette::gold};
    case BeaconKind::base:
      return {Sprite::ring, side, side};
    case BeaconKind::enemy:
    case BeaconKind::lair:
      return {Sprite::skull, palette::monster, palette::monster};
    case BeaconKind::supply:
      return {sprite_named("ui/star"), {}, palette::gold};
    case BeaconKind::downed:
      return {Sprite::cross, palette::health, palette::health};
    default:
      return {beacon.team == view.home_team() ? Sprite::flag_ally : Sprite::flag_foe, {}, side};
  }
}

/// Returns the size at which `sprite` is `width` across.
inline float size_for_width(Sprite sprite, float width) { return width / sprite_bounds(sprite).width; }

/// A base matters only while its flag is away from it.
inline bool is_covered(const MatchStatus& match, const Beacon& beacon) {
  return beacon.kind == BeaconKind::base && std::ranges::any_of(match.beacons, [&](const Beacon& other) {
           return other.kind == BeaconKind::flag && other.cell == beacon.cell;
         });
}

}  // namespace gridfire
