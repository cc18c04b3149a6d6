#include "client/scene/bodies.hpp"

#include <algorithm>
#include <numbers>

#include "client/scene/styles.hpp"
#include "common/map/ray.hpp"

namespace gridfire {
namespace {

/// Pictures are a little larger than what can be hit, so that a near miss looks near.
constexpr float player_scale = 1.14F;

/// Paints one body, posed for this frame.
class BodyPainter {
 public:
  BodyPainter(const Painter& painter, const Frame& frame, const SeenBody& body, const BodyAnimation& animation)
      : painter_(painter),
        frame_(frame),
        body_(body),
        animation_(animation),
        radius_(static_cast<float>(radius_of(body.state, *frame.rules).to_double())),
        height_(static_cast<float>(body.height)) {}

  void paint_shadow() const {
    const bool lying = body_.state.is(downed);
    if (body_.side == Side::own && !lying) {
      painter_.thing(Sprite::halo, body_.place,
                     {.size = 1.2F, .facing = facing_along(body_.aim), .tint = from_rgb(palette::own, 0.85F)});
    }
    const float lift = is_enemy() && style_of(kind()).hovers ? 0.12F : 0;
    painter_.thing(Sprite::disc, body_.place,
                   {.at = Offset(0.06F + lift / 2, 0.11F + lift),
                    .size = radius_ * 2.6F / (1 + height_ * 0.5F),
                    .tint = from_rgb(palette::ink, lying ? 0.15F : 0.3F)});
  }

  void paint() const {
    if (is_enemy()) {
      paint_enemy();
    } else if (body_.state.is(downed)) {
      return paint_downed();
    } else {
      paint_player();
    }
    if (body_.state.health < 100) paint_health();
  }

 private:
  [[nodiscard]] bool is_enemy() const { return body_.state.kind == BodyKind::enemy; }
  [[nodiscard]] const EnemyKind& kind() const { return frame_.rules->enemies[body_.state.variant]; }

  /// A hop lifts the body and a hit knocks it. It grows as it appears, and is dimmer out of sight.
  [[nodiscard]] SpriteInstance pose(float scale) const {
    const auto grey = static_cast<std::uint8_t>(255 - 65 * animation_.hidden);
    const float knock = animation_.struck * animation_.struck;
    return {.at = animation_.knock * (0.16F * knock) - Offset(0, height_),
            .size = scale * (1 + 0.3F * height_ + 0.05F * knock / radius_) *
                    (1 - animation_.appeared * animation_.appeared),
            .facing = facing_along(body_.aim),
            .tint = {grey, grey, grey}};
  }

  static SpriteInstance moved(SpriteInstance instance, Offset along_body) {
    instance.at += turned(along_body, instance.facing) * instance.size;
    return instance;
  }

  /// A body that was hit flashes white.
  void paint_hull(Sprite sprite, SpriteInstance instance) const {
    painter_.thing(sprite, body_.place, instance);
    if (animation_.struck <= 0) return;
    instance.glows = true;
    instance.tint = from_rgb(palette::white, animation_.struck * 1.5F);
    for (int pass = 0; pass < 3; ++pass) painter_.thing(sprite, body_.place, instance);
  }

  void paint_flash(SpriteInstance muzzle, const GunStyle& gun) const {
    if (animation_.fired < 0.5F) return;
    const float size = gun.flash * (0.4F + 0.6F * animation_.fired);
    painter_.light(Sprite::glow, body_.place,
                   {.at = muzzle.at, .size = size * 2.6F, .tint = from_rgb(gun.colour, 0.45F), .glows = true});
    painter_.light(Sprite::flash, body_.place,
                   {.at = muzzle.at, .size = size, .facing = muzzle.facing, .tint = from_rgb(gun.colour)});
    painter_.light(Sprite::flash, body_.place, {.at = muzzle.at, .size = size * 0.58F, .facing = muzzle.facing});
  }

  void paint_player() const {
    const Weapon& weapon = frame_.rules->weapon(body_.state.weapon);
    const GunStyle& gun = style_of(weapon);
    const float recoil = gun.recoil * animation_.fired;
    const SpriteInstance stance = moved(pose(player_scale), {-recoil * 0.4F, 0});
    paint_boots(stance);
    painter_.thing(held_sprite(weapon.look), body_.place, moved(stance, {-recoil, 0}));
    paint_hull(body_.side == Side::own        ? Sprite::player_own
               : body_.side == Side::friendly ? Sprite::player_ally
                                              : Sprite::player_foe,
               stance);
    paint_flash(moved(stance, {gun.muzzle / player_scale - recoil, 0}), gun);

    if (body_.state.is(shielded)) {
      painter_.light(Sprite::shield, body_.place,
                     {.at = stance.at,
                      .size = stance.size * (1.08F + 0.03F * painter_.wave(3)),
                      .facing = painter_.spin(0.6),
                      .tint = from_rgb(0xe8f6ff, 0.8F)});
    }
    if (body_.state.is(carrying)) {
      painter_.light(body_.side == Side::hostile ? Sprite::flag_ally : Sprite::flag_foe, body_.place,
                     {.at = stance.at + Offset(-0.62F, -0.42F),
                      .size = 1.1F,
                      .facing = facing_at(-0.3F + 0.1F * std::sin(animation_.stride)),
                      .stretch = {-1 - 0.06F * painter_.wave(3), 1}});
    }
  }

  /// Boots point where the player runs, whatever the aim.
  void paint_boots(SpriteInstance stance) const {
    const Offset velocity = offset_of(body_.velocity);
    const float speed = std::hypot(velocity.x, velocity.y);
    if (speed < 0.5F) return;
    stance.facing = velocity / speed;
    const float step = 0.33F * std::min(1.F, speed / 5) * (height_ > 0 ? 1 : std::sin(animation_.stride));
    for (const float side : {-1.F, 1.F}) {
      painter_.thing(Sprite::boot, body_.place, moved(stance, {step * side, 0.16F * side}));
    }
  }

  /// A downed player lies inside a ring of lamps, which light up as the revive goes on.
  void paint_downed() const {
    SpriteInstance lying = pose(player_scale);
    lying.tint = from_rgb(colour_of(body_.side));
    painter_.thing(Sprite::downed, body_.place, lying);
    constexpr int lamps = 20;
    for (int lamp = 0; lamp < lamps; ++lamp) {
      const bool lit = lamp * 100 < body_.state.health * lamps;
      const Offset way = facing_at(2 * std::numbers::pi_v<float> * (static_cast<float>(lamp) / lamps - 0.25F));
      painter_.light(Sprite::disc, body_.place,
                     {.at = way * 0.95F,
                      .size = lit ? 0.2F : 0.11F,
                      .tint = lit ? from_rgb(palette::health) : from_rgb(palette::white, 0.6F)});
    }
    painter_.light(Sprite::cross, body_.place,
                   {.at = {0, -0.52F + 0.05F * painter_.wave(1.5)}, .size = 0.5F, .tint = from_rgb(palette::health)});
  }

  void paint_enemy() const {
    const EnemyStyle& style = style_of(kind());
    const auto charge = static_cast<float>(body_.wind_up);
    SpriteInstance stance = moved(pose(radius_ / style.radius), {-0.1F * animation_.fired - 0.08F * charge, 0});
    const float breath =
        0.04F * painter_.wave(style.hovers ? 1.8 : 0.9, static_cast<double>(index_of(body_.id)) * 0.37);
    stance.stretch = {1 - 0.08F * charge, 1 + breath + 0.1F * charge};

    for (int leg = 0; leg < style.legs_each_side; ++leg) {
      for (const float side : {-1.F, 1.F}) {
        const auto number = static_cast<float>(leg);
        const float swing = std::sin(animation_.stride * 2 + (number + side / 2) * std::numbers::pi_v<float>);
        SpriteInstance limb = moved(stance, {0.05F - 0.12F * number, 0.06F * side});
        limb.facing = turned(facing_at(side * (1.15F + 0.5F * number + 0.3F * swing)), stance.facing);
        limb.stretch = {1, side};
        painter_.thing(Sprite::leg, body_.place, limb);
      }
    }
    paint_hull(enemy_sprite(kind().look), stance);
    const SpriteInstance muzzle = moved(stance, {style.muzzle, 0});
    if (kind().gun()) paint_flash(muzzle, style_of(frame_.rules->weapon(*kind().gun())));
    if (!body_.state.is(winding_up)) return;
    if (kind().gun()) return paint_warning(muzzle, charge);
    // Jaws close where the bite will land.
    painter_.light(Sprite::jaws, body_.place,
                   {.at = moved(muzzle, {0.15F, 0}).at,
                    .size = muzzle.size * 0.8F,
                    .facing = muzzle.facing,
                    .tint = from_rgb(palette::white, 0.4F + charge),
                    .stretch = {1, 1.3F - 0.8F * charge}});
  }

  /// A ring closes on the muzzle as the attack nears, and a beam shows where a shot will go.
  void paint_warning(const SpriteInstance& muzzle, float charge) const {
    const Point from = body_.place + muzzle.at;
    const float size = std::sqrt(muzzle.size * radius_ * 3);
    if (kind().gait != Gait::wander) {
      const Point end = from + muzzle.facing * (3 + 6 * charge);
      const std::optional<WallHit> wall = cast_ray(frame_.map->grid, vec_of(body_.place), vec_of(end));
      const Offset beam = offset_of((wall ? point_of(wall->place) : end) - from);
      const float length = std::max(0.F, beam.x * muzzle.facing.x + beam.y * muzzle.facing.y);
      painter_.light(Sprite::tracer, from,
                     {.facing = -muzzle.facing,
                      .tint = from_rgb(palette::monster, 0.3F + 0.55F * charge),
                      .stretch = {length, 0.5F}});
    }
    painter_.light(Sprite::ring, from,
                   {.size = size * (0.75F - 0.6F * charge), .tint = from_rgb(0xffd0da, 0.2F + charge)});
    painter_.light(Sprite::glow, from, {.size = size * (0.4F + charge), .tint = from_rgb(palette::monster)});
    painter_.light(Sprite::disc, from, {.size = size * 0.28F * charge});
  }

  void paint_health() const {
    const float width = std::max(0.8F, radius_ * 2);
    const Rect bar(-width / 2, radius_ * 1.3F + 0.26F, width, 0.085F);
    constexpr float rim = 0.035F;
    const std::uint32_t fill = body_.side != Side::hostile ? palette::health
                               : is_enemy()                ? palette::monster
                                                           : palette::foe;
    painter_.box(body_.place, {bar.left - rim, bar.top - rim, bar.width + 2 * rim, bar.height + 2 * rim},
                 from_rgb(palette::ink, 0.85F));
    painter_.box(body_.place, {bar.left, bar.top, bar.width * static_cast<float>(body_.state.health) / 100, bar.height},
                 from_rgb(fill));
  }

  const Painter& painter_;
  const Frame& frame_;
  const SeenBody& body_;
  const BodyAnimation& animation_;
  float radius_;
  float height_;
};

/// Later ones are drawn over earlier ones.
enum class DrawOrder : std::uint8_t { lying, enemies, players, own };

DrawOrder draw_order_of(const SeenBody& body) {
  if (body.state.is(downed)) return DrawOrder::lying;
  if (body.state.kind == BodyKind::enemy) return DrawOrder::enemies;
  return body.side == Side::own ? DrawOrder::own : DrawOrder::players;
}

}  // namespace

void paint_bodies(const Painter& painter, const Frame& frame, const BodyAnimations& animations) {
  const auto shown = [&](const SeenBody& body) {
    return body.state.kind <= BodyKind::enemy && painter.shows(body.place, 3);
  };
  for (const SeenBody& body : frame.bodies) {
    if (shown(body)) BodyPainter(painter, frame, body, animations.of(body.id)).paint_shadow();
  }
  for (const DrawOrder order : {DrawOrder::lying, DrawOrder::enemies, DrawOrder::players, DrawOrder::own}) {
    for (const SeenBody& body : frame.bodies) {
      if (draw_order_of(body) == order && shown(body))
        BodyPainter(painter, frame, body, animations.of(body.id)).paint();
    }
  }
}

}  // namespace gridfire
