#include "client/scene/figure.hpp"

#include <algorithm>

namespace gridfire {

Figure::Figure(const SceneView& view, const SeenBody& seen, const BodyAnimation& moving)
    : SceneView(view),
      body(seen),
      animation(moving),
      radius(static_cast<float>(radius_of(seen.state, *view.frame.rules).to_double())),
      height(static_cast<float>(seen.height)) {}

SpriteInstance Figure::pose(float scale) const {
  const Offset velocity = offset_of(body.velocity);
  const float pace = std::min(1.F, (velocity.x * velocity.x + velocity.y * velocity.y) / 9);
  const float bob = pace * std::abs(std::sin(animation.stride));
  const float knock = animation.struck * animation.struck * std::min(1.F, 0.4F / radius);
  return {.at = animation.knock * (0.16F * knock) - Offset(0, height + 0.05F * bob),
          .size = scale * (1 + 0.3F * height + 0.12F * knock + 0.035F * bob) *
                  (1 - animation.appeared * animation.appeared),
          .facing = facing_along(body.aim)};
}

float Figure::wave(double hertz, double phase) const {
  return painter.wave(hertz, phase + static_cast<double>(index_of(body.id)) * 0.37);
}

void Figure::paint_shadow(float lift) const {
  thing(Sprite::disc, {.at = Offset(0.06F + lift / 2, 0.11F + lift),
                       .size = radius * 2.6F / (1 + height * 0.5F),
                       .tint = from_rgb(palette::ink, body.state.is(downed) ? 0.15F : 0.3F)});
}

void Figure::paint_hull(Sprite sprite, SpriteInstance instance) const {
  for (int image = body.state.is(dashing) ? 3 : 0; image > 0; --image) {
    SpriteInstance ghost = instance;
    ghost.at += offset_of(body.velocity) * (-0.022F * static_cast<float>(image));
    ghost.tint.a = static_cast<std::uint8_t>(130 / image);
    thing(sprite, ghost);
  }
  if (body.state.is(chilled)) instance.tint.r /= 2;
  thing(sprite, instance);
  instance.glows = true;
  if (body.state.is(chilled)) {
    instance.tint = from_rgb(0x2090ff);
    for (int pass = 0; pass < 2; ++pass) thing(sprite, instance);
  }
  if (animation.struck <= 0) return;
  // A large body is hit all the time, and would never show its colours.
  const bool soft = radius > 0.7F || !flashes;
  instance.tint = from_rgb(palette::white, animation.struck * (!flashes ? 0.2F : soft ? 0.45F : 1.5F));
  for (int pass = 0; pass < (soft ? 1 : 2); ++pass) thing(sprite, instance);
}

void Figure::paint_flash(const SpriteInstance& muzzle, const GunStyle& gun) const {
  if (animation.fired < 0.5F || gun.flash <= 0 || !flashes) return;
  const float size = gun.flash * (0.4F + 0.6F * animation.fired);
  const float strength = strength_of(body.side);
  painter.shine({body.place + muzzle.at * 0.6F, 2.5F + size, gun.colour, 0.8F * strength * animation.fired});
  light(Sprite::glow,
        {.at = muzzle.at, .size = size * 2.6F, .tint = from_rgb(gun.colour, 0.45F * strength), .glows = true});
  light(Sprite::flash,
        {.at = muzzle.at, .size = size, .facing = muzzle.facing, .tint = from_rgb(gun.colour, strength)});
  light(Sprite::flash, {.at = muzzle.at, .size = size * 0.58F, .facing = muzzle.facing});
}

void Figure::paint_conditions() const {
  const Offset middle(0, -height);
  const float size = std::sqrt(radius * 2.6F);
  if (body.state.is(burning)) {
    painter.shine({body.place, 2.5F, 0xff8a24, 0.6F});
    thing(Sprite::glow, {.at = middle, .size = radius * 5, .tint = from_rgb(0xff7a24, 0.35F), .glows = true});
    for (const float side : {-1.F, 1.F, 0.F}) {
      const float lick = wave(4.5, side * 0.35);
      thing(Sprite::flame, {.at = middle + Offset(side * 0.6F, side * side * 0.4F - 0.8F) * radius,
                            .size = size * (0.58F - 0.14F * side * side),
                            .stretch = {1 - 0.12F * lick, 1 + 0.22F * lick}});
    }
  }
  if (body.state.is(chilled)) thing(Sprite::flake, {.at = middle + Offset(0.7F, -0.8F) * radius, .size = 0.7F * size});
  for (int star = body.state.is(stunned) ? 3 : 0; star > 0; --star) {
    const Offset orbit(wave(1.3, star / 3.0 + 0.25), 0.35F * wave(1.3, star / 3.0) - 1.1F);
    light(Sprite::spark, {.at = middle + orbit * radius, .size = 0.45F * size, .tint = from_rgb(0xfff27a)});
  }
  if (body.state.is(shielded) || body.state.is(armoured)) {
    light(Sprite::shield, {.at = middle,
                           .size = (radius + 0.25F) * (2.05F + 0.05F * wave(3)),
                           .facing = painter.spin(0.6),
                           .tint = from_rgb(body.state.is(shielded) ? 0xe8f6ff : 0x6fc8ff, 0.75F)});
  }
}

void Figure::paint_health() const {
  if (body.state.health >= 100) return;
  const float width = std::max(0.6F, radius * 2.2F);
  const Rect bar(-width / 2, radius * 1.3F + 0.26F, width, 0.085F);
  constexpr float rim = 0.035F;
  const std::uint32_t fill = body.side != Side::hostile          ? palette::health
                             : body.state.team == Team::monsters ? palette::monster
                                                                 : palette::foe;
  painter.box(body.place, {bar.left - rim, bar.top - rim, bar.width + 2 * rim, bar.height + 2 * rim},
              from_rgb(palette::ink, 0.85F));
  painter.box(body.place, {bar.left, bar.top, bar.width * static_cast<float>(body.state.health) / 100, bar.height},
              from_rgb(fill));
}

}  // namespace gridfire
