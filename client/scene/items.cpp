#include "client/scene/items.hpp"

#include <algorithm>

#include "client/scene/styles.hpp"

namespace gridfire {
namespace {

void paint_pickup(const Painter& painter, const SeenBody& body, const Rules& rules) {
  const Item item = body.state.item();
  Sprite sprite = item.kind == PickupKind::health ? Sprite::health : Sprite::ammo;
  std::uint32_t light = item.kind == PickupKind::health ? palette::health : palette::gold;
  float size = 0.78F;
  if (item.kind == PickupKind::weapon) {
    sprite = weapon_sprite(rules.weapon(item.weapon).look);
    light = style_of(rules.weapon(item.weapon)).colour;
    size = 0.98F;
  }
  const float bob = painter.wave(0.7, static_cast<double>(index_of(body.id)) * 0.31);
  painter.thing(Sprite::glow, body.place, {.size = 2.3F, .tint = from_rgb(light, 0.4F), .glows = true});
  painter.thing(Sprite::ring, body.place, {.size = size * (0.74F + 0.03F * bob), .tint = from_rgb(light, 0.6F)});
  painter.thing(sprite, body.place, {.at = {0.04F, 0.1F}, .size = size, .tint = from_rgb(0x000000, 0.25F)});
  painter.thing(sprite, body.place, {.at = {0, -0.06F + 0.05F * bob}, .size = size});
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

/// A tracer's colour tells the weapon, but whatever can hurt the player is warm.
void paint_tracer(const Painter& painter, const SeenBullet& bullet, const Weapon& weapon, Offset facing) {
  const GunStyle& gun = style_of(weapon);
  const std::uint32_t hue = bullet.side == Side::hostile && !weapon.for_enemies ? palette::foe : gun.colour;
  painter.light(Sprite::glow, bullet.place,
                {.at = facing * -0.15F, .size = gun.tracer_width * 0.75F, .tint = from_rgb(hue, 0.5F), .glows = true});
  // Its tail stays in front of the gun.
  const float length = std::clamp(static_cast<float>(bullet.flown) - 0.4F, 0.3F, gun.tracer_length);
  // A dark edge shows it against a map with pale ground.
  painter.light(Sprite::tracer, bullet.place,
                {.at = facing * 0.02F,
                 .facing = facing,
                 .tint = from_rgb(palette::ink, 0.45F),
                 .stretch = {length * 0.9F, gun.tracer_width + 0.4F}});
  painter.light(Sprite::tracer, bullet.place,
                {.facing = facing, .tint = from_rgb(hue), .stretch = {length, gun.tracer_width}});
  painter.light(Sprite::tracer, bullet.place, {.facing = facing, .stretch = {length * 0.6F, gun.tracer_width * 0.45F}});
}

}  // namespace

void paint_pads(const Painter& painter, const Frame& frame, const MatchStatus& status, std::span<const Marker> exits) {
  const Team friends = palette::cool_team(frame.own.team);
  for (const Beacon& beacon : status.beacons) {
    if (beacon.kind != BeaconKind::base) continue;
    painter.decal(Sprite::base, point_of(centre_of(beacon.cell)),
                  {.size = 1.25F, .tint = from_rgb(beacon.team == friends ? palette::ally : palette::foe)});
  }
  if (status.mode != ModeKind::campaign) return;
  const bool way_on = std::ranges::count(status.beacons, BeaconKind::exit, &Beacon::kind) > 0;
  for (const Marker& exit : exits) {
    const Point place = point_of(centre_of(exit.cell));
    if (!painter.shows(place, 2)) continue;
    // The exit that ends a campaign is shut, and has no beacon, while the boss lives.
    const bool open = way_on || !exit.name.empty();
    painter.decal(Sprite::exit, place, {.size = 0.9F, .tint = from_rgb(open ? palette::white : 0xa05060)});
    if (!open) continue;
    painter.thing(Sprite::glow, place,
                  {.size = 3.2F, .tint = from_rgb(palette::health, 0.3F + 0.1F * painter.wave(0.8)), .glows = true});
  }
}

void paint_items(const Painter& painter, const Frame& frame) {
  for (const SeenBody& body : frame.bodies) {
    if (!painter.shows(body.place, 2)) continue;
    if (body.state.kind == BodyKind::pickup) paint_pickup(painter, body, *frame.rules);
    if (body.state.kind == BodyKind::flag) paint_flag(painter, body);
  }
}

void paint_bullets(const Painter& painter, const Frame& frame) {
  for (const SeenBullet& bullet : frame.bullets) {
    const Weapon& weapon = frame.rules->weapon(bullet.weapon);
    const GunStyle& gun = style_of(weapon);
    if (!painter.shows(bullet.place, gun.tracer_length)) continue;
    const Offset facing = facing_along(bullet.heading);
    paint_tracer(painter, bullet, weapon, facing);
    if (weapon.look == "rocket") {
      painter.light(sprite_named("shot/missile"), bullet.place, {.facing = facing});
    } else if (weapon.look == "orb") {
      const float size = std::max(0.8F, 4.6F * static_cast<float>(weapon.radius.to_double()));
      painter.light(sprite_named("shot/orb"), bullet.place, {.size = size});
    }
  }
}

}  // namespace gridfire
