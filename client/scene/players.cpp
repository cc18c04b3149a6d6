// This file paints players, upright and down.

#include <algorithm>
#include <numbers>

#include "client/assets/cosmetics.hpp"
#include "client/scene/figure.hpp"

namespace gridfire {
namespace {

/// A decoy wears its owner's outfit. A replay or a backdrop may know of none, and then the side gives the colour.
const Outfit* outfit_of(const Figure& figure) {
  const SeenBody& body = figure.body;
  const auto player = figure.hud_state.players.find(body.state.kind == BodyKind::prop ? body.state.owner : body.id);
  return player == figure.hud_state.players.end() ? nullptr : &player->second.outfit;
}

Colour suit_colour(const Figure& figure, const Outfit* outfit, Colour shade) {
  const Colour colour = from_rgb(outfit != nullptr ? player_colour(outfit->colour) : colour_of(figure.body.side));
  return {times_alpha(colour.r, shade.r), times_alpha(colour.g, shade.g), times_alpha(colour.b, shade.b)};
}

/// Boots point where the player runs, whatever the aim.
void paint_boots(const Figure& figure, SpriteInstance stance) {
  const Offset velocity = offset_of(figure.body.velocity);
  const float speed = std::hypot(velocity.x, velocity.y);
  if (speed < 0.5F) return;
  stance.facing = velocity / speed;
  const float step = 0.33F * std::min(1.F, speed / 5) * (figure.height > 0 ? 1 : std::sin(figure.animation.stride));
  for (const float side : {-1.F, 1.F}) figure.thing(Sprite::boot, moved(stance, {step * side, 0.16F * side}));
}

/// Light gathers at the muzzle of a weapon that charges or spins up.
void paint_charge(const Figure& figure, const SpriteInstance& muzzle, const GunLook& gun, float charge) {
  figure.light(Sprite::glow,
               {.at = muzzle.at, .size = 0.4F + 1.3F * charge, .tint = from_rgb(gun.colour, 0.8F), .glows = true});
  figure.light(Sprite::spark, {.at = muzzle.at, .size = 0.7F * charge, .facing = figure.painter.spin(3)});
  if (charge < 1) {
    figure.light(Sprite::ring, {.at = muzzle.at, .size = 0.6F - 0.5F * charge, .tint = from_rgb(gun.colour, charge)});
  }
}

void paint_gun(const Figure& figure, SpriteInstance stance) {
  const SeenBody& body = figure.body;
  const GunLook& gun = figure.looks.gun(body.state.weapon);
  const float fired = figure.animation.fired;
  const auto charge = static_cast<float>(body.side == Side::own ? figure.frame.own.charge : body.wind_up);
  if (gun.handling == Handling::swings) {
    // Each cut carries the blade across to the other side.
    const float side = figure.animation.backhand ? -1 : 1;
    stance.facing = turned(facing_at(side * (0.85F - 2.1F * fired * fired)), stance.facing);
  }
  stance = moved(stance, {-gun.recoil * fired, 0.015F * charge * figure.wave(23)});
  if (body.state.form > 0) {
    SpriteInstance aura = moved(stance, {0.65F, 0});
    aura.tint = from_rgb(palette::tier(body.state.form), 0.7F);
    aura.stretch = {1.5F, 0.9F};
    aura.glows = true;
    figure.thing(Sprite::glow, aura);
  }
  figure.thing(gun.held, stance);
  const SpriteInstance muzzle = moved(stance, {gun.muzzle / player_scale, 0});
  figure.paint_flash(muzzle, gun);
  if (charge > 0) paint_charge(figure, muzzle, gun, charge);
}

/// A downed player crawls inside a ring of lamps, which light up as the revive goes on.
void paint_downed(const Figure& figure) {
  SpriteInstance lying = figure.pose(player_scale);
  if (figure.frame.rules->crawling) paint_gun(figure, moved(lying, {0.16F, -0.3F}));
  const float sway = std::sin(figure.animation.stride * 2.5F);
  lying.facing = turned(facing_at(0.14F * sway), lying.facing);
  lying.stretch = {1 + 0.06F * sway, 1};
  lying.tint = suit_colour(figure, outfit_of(figure), lying.tint);
  figure.thing(Sprite::downed, lying);
  constexpr int lamps = 20;
  for (int lamp = 0; lamp < lamps; ++lamp) {
    const bool lit = lamp * 100 < figure.body.state.health * lamps;
    const Offset way = facing_at(2 * std::numbers::pi_v<float> * (static_cast<float>(lamp) / lamps - 0.25F));
    figure.light(Sprite::disc, {.at = way * 0.95F,
                                .size = lit ? 0.2F : 0.11F,
                                .tint = lit ? from_rgb(palette::health) : from_rgb(palette::white, 0.6F)});
  }
  figure.light(Sprite::cross,
               {.at = {0, -0.52F + 0.05F * figure.wave(1.5)}, .size = 0.5F, .tint = from_rgb(palette::health)});
}

}  // namespace

void paint_under_player(const Figure& figure) {
  const SeenBody& body = figure.body;
  figure.paint_shadow();
  if (body.state.is(downed)) return;
  // A rival's ring has spikes, so that the sides differ by more than colour.
  figure.thing(body.side == Side::hostile ? Sprite::ring_foe : Sprite::ring_ally,
               {.size = 0.95F, .tint = from_rgb(colour_of(body.side), 0.9F)});
}

void paint_player(const Figure& figure) {
  const SeenBody& body = figure.body;
  if (body.state.is(downed)) return paint_downed(figure);
  const float recoil = figure.looks.gun(body.state.weapon).recoil * figure.animation.fired;
  const SpriteInstance stance = moved(figure.pose(player_scale), {-recoil * 0.4F, 0});
  if (body.id == figure.frame.own.id) {
    figure.thing(Sprite::halo, {.size = 1.32F, .facing = stance.facing, .tint = from_rgb(palette::white, 0.9F)});
  }
  paint_boots(figure, stance);
  paint_gun(figure, stance);
  const Outfit* outfit = outfit_of(figure);
  SpriteInstance suit = stance;
  suit.tint = suit_colour(figure, outfit, stance.tint);
  figure.paint_hull(Sprite::suit, suit);
  figure.thing(Sprite::helmet, stance);
  if (const std::optional<Sprite> hat = outfit != nullptr ? hat_sprite(outfit->hat) : std::nullopt) {
    figure.thing(*hat, {.at = stance.at + Offset(0, 0.05F),
                        .size = stance.size * 0.68F,
                        .facing = facing_at(static_cast<float>(body.velocity.x) * -0.022F),
                        .tint = stance.tint});
  }
  figure.paint_conditions();
  if (body.state.is(grabbed)) {
    figure.light(Sprite::jaws,
                 {.size = 1.5F, .tint = from_rgb(0xd08aff), .stretch = {1, 0.95F + 0.1F * figure.wave(5)}});
  }
  if (body.state.is(carrying) && figure.hud_state.match_state.match.mode == ModeKind::campaign) {
    figure.light(sprite_named("aim/core"),
                 {.at = stance.at + Offset(-0.55F, -0.55F + 0.05F * figure.wave(1.5)), .size = 0.9F});
  } else if (body.state.is(carrying)) {
    figure.light(body.side == Side::hostile ? Sprite::flag_ally : Sprite::flag_foe,
                 {.at = stance.at + Offset(-0.62F, -0.42F),
                  .size = 1.1F,
                  .facing = facing_at(-0.3F + 0.1F * std::sin(figure.animation.stride)),
                  .stretch = {-1 - 0.06F * figure.wave(3), 1}});
  }
  figure.paint_health();
}

}  // namespace gridfire
