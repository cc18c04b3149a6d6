#include "client/scene/items.hpp"

#include <algorithm>

#include "common/map/aim.hpp"

namespace gridfire {
namespace {

void paint_pickup(const SceneView& view, const SeenBody& body) {
  const Painter& painter = view.painter;
  const Item item = body.state.item();
  Sprite sprite = item.kind == PickupKind::health ? Sprite::health : Sprite::ammo;
  std::uint32_t light = item.kind == PickupKind::health ? palette::health : palette::gold;
  float size = 0.78F;
  if (item.kind == PickupKind::weapon) {
    sprite = view.looks.gun(item.weapon).icon;
    light = palette::tier(item.tier);
    size = 0.98F;
  } else if (item.kind == PickupKind::perk) {
    sprite = icon_of(view.frame.rules->perk(item.perk));
    light = palette::tier(max_tier);
  }
  const float bob = painter.wave(0.7, static_cast<double>(index_of(body.id)) * 0.31);
  painter.thing(Sprite::glow, body.place, {.size = 2.3F, .tint = from_rgb(light, 0.4F), .glows = true});
  painter.shine({body.place, 2, light, 0.4F});
  painter.thing(Sprite::ring, body.place, {.size = size * (0.74F + 0.03F * bob), .tint = from_rgb(light, 0.6F)});
  painter.thing(sprite, body.place, {.at = {0.04F, 0.1F}, .size = size, .tint = from_rgb(0x000000, 0.25F)});
  painter.thing(sprite, body.place, {.at = {0, -0.06F + 0.05F * bob}, .size = size});
  for (int star = 0; star < item.tier; ++star) {
    const float x = 0.36F * (static_cast<float>(star) - static_cast<float>(item.tier - 1) / 2);
    painter.thing(sprite_named("ui/star"), body.place, {.at = {x, 0.58F}, .size = 0.42F});
  }
}

void paint_flag(const Painter& painter, const SeenBody& body) {
  const bool hostile = body.side == Side::hostile;
  painter.thing(Sprite::glow, body.place,
                {.size = 2.8F + 0.3F * painter.wave(1),
                 .tint = from_rgb(hostile ? palette::foe : palette::ally, 0.5F),
                 .glows = true});
  // The foot of the pole stands on the flag's place.
  const float flutter = 1 + 0.05F * painter.wave(1.6);
  painter.thing(hostile ? Sprite::flag_foe : Sprite::flag_ally, body.place,
                {.at = {0.48F * flutter, -0.62F}, .size = 1.5F, .stretch = {flutter, 1}});
}

void paint_exit(const Painter& painter, Point place, bool open) {
  painter.decal(Sprite::exit, place, {.size = 0.9F, .tint = from_rgb(open ? palette::white : 0xa05060)});
  if (!open) return;
  painter.shine({place, 4, palette::health, 0.6F});
  painter.thing(Sprite::glow, place,
                {.size = 3.2F, .tint = from_rgb(palette::health, 0.3F + 0.1F * painter.wave(0.8)), .glows = true});
}

/// It shines while the party is `wanted` there.
void paint_lure(const Painter& painter, Point place, Sprite sprite, bool wanted) {
  if (wanted) {
    painter.shine({place, 4, palette::gold, 0.6F});
    painter.thing(Sprite::glow, place,
                  {.size = 3.4F, .tint = from_rgb(palette::gold, 0.35F + 0.1F * painter.wave(0.8)), .glows = true});
  }
  painter.thing(
      sprite, place,
      {.size = wanted ? 1.4F + 0.06F * painter.wave(0.8) : 1.2F, .tint = from_rgb(wanted ? palette::white : 0x8a93a6)});
}

void paint_aim(const Painter& painter, Point place, Aim aim, bool wanted) {
  if (aim == Aim::lair || aim == Aim::boss) return;
  painter.decal(Sprite::base, place, {.size = 0.9F, .tint = from_rgb(wanted ? palette::gold : palette::white)});
  if (aim != Aim::core && aim != Aim::zone)
    paint_lure(painter, place, find_sprite("aim", name_of(aim)).value(), wanted);
}

}  // namespace

void paint_pads(const SceneView& view, std::span<const Marker> sites) {
  const Painter& painter = view.painter;
  const MatchStatus& status = view.hud_state.match_state.match;
  const Team friends = palette::cool_team(view.frame.own.team);
  for (const Beacon& beacon : status.beacons) {
    if (beacon.kind == BeaconKind::rally) {
      const Point place = point_of(centre_of(beacon.cell));
      const auto radius = static_cast<float>(rally_radius.to_double());
      painter.decal(Sprite::zone, place, {.size = radius, .tint = from_rgb(palette::gold)});
      painter.decal(Sprite::dashed_ring, place,
                    {.size = 0.9F * radius, .facing = painter.spin(0.05), .tint = from_rgb(palette::gold, 0.6F)});
    }
    if (beacon.kind != BeaconKind::base) continue;
    painter.decal(Sprite::base, point_of(centre_of(beacon.cell)),
                  {.size = 1.25F, .tint = from_rgb(beacon.team == friends ? palette::ally : palette::foe)});
  }
  if (status.mode != ModeKind::campaign) return;
  const auto has_beacon = [&](const Marker& site) {
    return std::ranges::any_of(status.beacons,
                               [&](const Beacon& one) { return is_destination(one.kind) && one.cell == site.cell; });
  };
  const bool way_on = std::ranges::count(status.beacons, BeaconKind::exit, &Beacon::kind) > 0;
  const bool has_aims = std::ranges::count(sites, MarkerKind::aim, &Marker::kind) > 0;
  for (const Marker& site : sites) {
    const Point place = point_of(centre_of(site.cell));
    if (!painter.shows(place, 4)) continue;
    // Every exit is shut while an aim is left, and so is the one that ends a campaign while the boss lives.
    if (site.kind == MarkerKind::exit) paint_exit(painter, place, way_on || (!has_aims && !site.name.empty()));
    if (const std::optional<Aim> aim = aim_of(site)) paint_aim(painter, place, *aim, has_beacon(site));
  }
  for (const Beacon& beacon : status.beacons) {
    if (beacon.kind == BeaconKind::core)
      paint_lure(painter, point_of(centre_of(beacon.cell)), sprite_named("aim/core"), true);
  }
}

void paint_items(const SceneView& view) {
  for (const SeenBody& body : view.frame.bodies) {
    if (!view.painter.shows(body.place, 2)) continue;
    if (body.state.kind == BodyKind::pickup) paint_pickup(view, body);
    if (body.state.kind == BodyKind::flag) paint_flag(view.painter, body);
  }
}

}  // namespace gridfire
