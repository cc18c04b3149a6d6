#include "client/scene/bullets.hpp"

#include <algorithm>

#include "client/scene/figure.hpp"

namespace gridfire {
namespace {

struct PosedBullet {
  const SeenBullet& seen;
  const GunLook& gun;
  Offset facing;
  /// A lobbed bullet is drawn above its place.
  Offset lift;
  /// Perks have made it this many times as large as its weapon says.
  float growth;
  float strength;
};

void paint_tracer(const Painter& painter, const PosedBullet& bullet, std::uint32_t hue) {
  const Point& place = bullet.seen.place;
  const float width = bullet.gun.tracer_width * bullet.growth;
  // Its tail stays in front of the gun.
  const float length = std::max(0.3F, std::min(static_cast<float>(bullet.seen.flown) - 0.4F, bullet.gun.tracer_length));
  const auto streak = [&](Colour tint, Vec2 stretch) {
    painter.light(Sprite::tracer, place,
                  {.at = bullet.lift, .facing = bullet.facing, .tint = tint, .stretch = stretch});
  };
  if (bullet.seen.side == Side::friendly) return streak(from_rgb(hue, 0.6F), {length, width});
  painter.light(
      Sprite::glow, place,
      {.at = bullet.lift - bullet.facing * 0.15F, .size = width * 0.75F, .tint = from_rgb(hue, 0.5F), .glows = true});
  // A dark edge shows it against a map with pale ground.
  streak(from_rgb(palette::ink, 0.45F), {length * 0.9F, width + 0.4F});
  streak(from_rgb(hue), {length, width});
  streak({}, {length * 0.6F, width * 0.45F});
}

void paint_shot_sprite(const Painter& painter, const PosedBullet& bullet, float size) {
  const SeenBullet& seen = bullet.seen;
  const auto age = static_cast<float>(seen.age);
  SpriteInstance shot{.at = bullet.lift,
                      .size = size * (1 + 0.25F * static_cast<float>(seen.height)),
                      .facing = bullet.facing,
                      .tint = from_rgb(palette::white, bullet.strength + 0.1F)};
  switch (bullet.gun.motion) {
    case ShotMotion::spins:
      shot.facing = facing_at(static_cast<float>(seen.flown) * 2.5F);
      break;
    case ShotMotion::crackles:
      shot.stretch.y = painter.wave(12, seen.flown * 0.1) > 0 ? 1 : -0.85F;
      break;
    case ShotMotion::swells:
      shot.size *= 0.55F + 1.1F * age;
      shot.tint = from_rgb(palette::white, bullet.strength * std::min(0.9F, 2.2F * (1 - age)));
      break;
    case ShotMotion::roped:
      painter.line(seen.place, bullet.facing * -static_cast<float>(seen.flown), 0.05F,
                   from_rgb(0xffe9d6, bullet.strength));
      break;
    default:
      break;
  }
  painter.light(*bullet.gun.bullet, seen.place, shot);
}

void paint_bullet(const SceneView& view, const SeenBullet& seen) {
  const Painter& painter = view.painter;
  const Weapon& weapon = view.frame.rules->weapon(seen.weapon);
  const GunLook& gun = view.looks.gun(seen.weapon);
  const bool hostile = seen.side == Side::hostile;
  if (weapon.path == Path::lobbed && seen.side != Side::friendly) {
    const float splash = std::max(0.6F, static_cast<float>(weapon.splash.to_double()));
    if (hostile) paint_danger(painter, seen.landing, splash, static_cast<float>(seen.age));
    if (!hostile)
      painter.decal(Sprite::dashed_ring, seen.landing, {.size = splash, .tint = from_rgb(gun.colour, 0.4F)});
  }
  if (!painter.shows(seen.place, gun.tracer_length + 3)) return;
  const auto radius = static_cast<float>(seen.radius);
  const auto usual = static_cast<float>(weapon.radius.to_double());
  const PosedBullet bullet{seen,
                           gun,
                           facing_along(seen.heading),
                           {0, -static_cast<float>(seen.height)},
                           usual > 0 ? std::clamp(radius / usual, 1.F, 3.F) : 1,
                           strength_of(seen.side)};
  if (seen.height > 0) painter.thing(Sprite::disc, seen.place, {.size = 0.45F, .tint = from_rgb(palette::ink, 0.35F)});
  if (view.flashes) painter.shine({seen.place, 2, gun.colour, 0.5F * bullet.strength});
  // A tracer's colour tells the weapon, but whatever can hurt the player is warm.
  const bool rival = hostile && !weapon.for_enemies;
  if (gun.tracer_length > 0) paint_tracer(painter, bullet, rival ? palette::foe : gun.colour);
  if (!gun.bullet) return;
  const float size = weapon.for_enemies ? std::max(gun.shot_size, 4.6F * radius) : gun.shot_size * bullet.growth;
  if (rival)
    painter.light(Sprite::glow, seen.place, {.at = bullet.lift, .size = size * 1.3F, .tint = from_rgb(0xff3d2a)});
  paint_shot_sprite(painter, bullet, size);
}

}  // namespace

void paint_harmless_bullets(const SceneView& view) {
  for (const SeenBullet& bullet : view.frame.bullets) {
    if (bullet.side != Side::hostile) paint_bullet(view, bullet);
  }
}

void paint_hostile_bullets(const SceneView& view) {
  for (const SeenBullet& bullet : view.frame.bullets) {
    if (bullet.side == Side::hostile) paint_bullet(view, bullet);
  }
}

}  // namespace gridfire
