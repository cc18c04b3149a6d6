// This file paints what effects leave behind: mines, turrets, walls and patches of ground.

#include <algorithm>

#include "client/scene/figure.hpp"

namespace gridfire {
namespace {

/// A prop that cannot break fades as its time runs out.
float presence_of(BodyState state) {
  return state.is(breakable) ? 1 : std::min(1.F, static_cast<float>(state.health) / 12);
}

}  // namespace

void paint_under_prop(const Figure& figure) {
  const SeenBody& body = figure.body;
  const PropLook& look = figure.looks.prop(body.state);
  const bool hostile = body.side == Side::hostile;
  const float left = presence_of(body.state);
  SpriteInstance patch = figure.pose(figure.radius / look.radius);
  patch.tint = from_rgb(palette::white, left * (hostile                                   ? 0.9F
                                                : body.state.owner == figure.frame.own.id ? 0.5F
                                                                                          : 0.25F));
  switch (look.form) {
    case PropForm::solid:
    case PropForm::player:
      return paint_under_player(figure);
    case PropForm::whirl:
      figure.thing(Sprite::glow, {.size = figure.radius * 2.4F, .tint = from_rgb(0x1a0a38, 0.7F * left)});
      patch.facing = figure.painter.spin(-1.1);
      patch.tint = from_rgb(look.colour, 0.7F * left * strength_of(body.side));
      figure.thing(look.sprite, patch);
      break;
    case PropForm::puddle:
    case PropForm::blaze:
      patch.stretch = {1 + 0.03F * figure.wave(0.9), 1 + 0.03F * figure.wave(1.3)};
      figure.painter.decal(look.sprite, body.place, patch);
      break;
    case PropForm::beacon:
      figure.thing(Sprite::zone, {.size = figure.radius * (1 - figure.animation.appeared),
                                  .tint = from_rgb(look.colour, left * (0.55F + 0.15F * figure.wave(1)))});
      break;
  }
  // Whatever can hurt the player has a warm rim.
  if (hostile) {
    figure.light(Sprite::dashed_ring,
                 {.size = figure.radius, .facing = figure.painter.spin(0.1), .tint = from_rgb(palette::foe, left)});
  }
}

void paint_prop(const Figure& figure) {
  const BodyState state = figure.body.state;
  const PropLook& look = figure.looks.prop(state);
  if (look.form == PropForm::player) return paint_player(figure);
  if (look.form == PropForm::solid) figure.paint_hull(look.sprite, figure.pose(figure.radius / look.radius));
  if (look.form == PropForm::beacon) {
    figure.thing(look.sprite, figure.pose(1));
    figure.thing(Sprite::glow,
                 {.size = 0.8F, .tint = from_rgb(colour_of(figure.body.side), figure.wave(1.5)), .glows = true});
  }
  if (look.form == PropForm::blaze) figure.painter.shine({figure.body.place, figure.radius + 2, 0xff8a24, 0.6F});
  for (int flame = look.form == PropForm::blaze ? 3 : 0; flame > 0; --flame) {
    const float lick = figure.wave(4, flame * 0.3);
    figure.thing(
        Sprite::flame,
        {.at = facing_along(figure.body.aim + degrees(120 * flame)) * (figure.radius * 0.45F),
         .size = 0.7F * presence_of(state),
         .tint = from_rgb(palette::white, figure.body.side == Side::hostile ? 1 : 0.7F * strength_of(figure.body.side)),
         .stretch = {1 - 0.12F * lick, 1 + 0.22F * lick}});
  }
  if (state.is(breakable) && look.form != PropForm::beacon) figure.paint_health();
}

}  // namespace gridfire
