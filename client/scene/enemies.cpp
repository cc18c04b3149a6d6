// This file paints enemies.

#include <numbers>

#include "client/scene/figure.hpp"

namespace gridfire {
namespace {

const EnemyKind& kind_of(const Figure& figure) { return figure.frame.rules->enemies[figure.body.state.variant]; }

std::optional<Sprite> elite_mark_of(const Figure& figure) {
  const auto rank = static_cast<std::size_t>(rank_in(figure.body.state.form));
  if (kind_of(figure).boss || rank == 0 || rank > figure.frame.rules->elites.size()) return std::nullopt;
  return figure.looks.elite_mark(rank - 1);
}

void paint_legs(const Figure& figure, const SpriteInstance& stance, int each_side) {
  if (each_side == 0) return;
  // Each pair of legs turns against the pair before it.
  float swing = std::cos(figure.animation.stride * 2);
  for (int leg = 0; leg < each_side; ++leg, swing = -swing) {
    for (const float side : {-1.F, 1.F}) {
      const auto number = static_cast<float>(leg);
      SpriteInstance limb = moved(stance, {0.05F - 0.12F * number, 0.06F * side});
      limb.facing = turned(facing_at(side * (1.15F + 0.5F * number) + 0.3F * swing), stance.facing);
      limb.stretch = {1, side};
      figure.thing(Sprite::leg, limb);
    }
  }
}

/// Plates cover the arc that stops bullets. One is 120 degrees wide.
void paint_plates(const Figure& figure, SpriteInstance stance, Angle arc) {
  const auto beyond_one = static_cast<float>((arc.to_degrees() - 120) * std::numbers::pi / 360);
  const Offset front = stance.facing;
  stance.size = (figure.radius + 0.2F) / 0.62F;
  if (beyond_one > 0.2F) {
    for (const float side : {-1.F, 1.F}) {
      stance.facing = turned(facing_at(side * beyond_one), front);
      figure.thing(Sprite::plate, stance);
    }
  }
  stance.facing = front;
  figure.thing(Sprite::plate, stance);
}

}  // namespace

void paint_under_enemy(const Figure& figure) {
  const BodyState state = figure.body.state;
  if (state.is(buried)) return;
  figure.paint_shadow(figure.looks.enemy(state).hovers ? 0.12F : 0);
  if (elite_mark_of(figure)) {
    figure.thing(Sprite::glow, {.size = figure.radius * 7, .tint = from_rgb(palette::gold, 0.5F), .glows = true});
    figure.thing(
        Sprite::ring_foe,
        {.size = (figure.radius + 0.2F) * 1.6F, .facing = figure.painter.spin(0.15), .tint = from_rgb(palette::gold)});
  }
  if (!kind_of(figure).boss) return;
  // A boss's aura burns brighter and faster with each phase.
  const auto phase = static_cast<float>(rank_in(state.form));
  figure.thing(Sprite::glow, {.size = figure.radius * (5 + phase + 0.4F * figure.wave(0.7 + phase)),
                              .tint = from_rgb(palette::monster, 0.3F + 0.25F * phase)});
  for (int ring = rank_in(state.form); ring > 0; --ring) {
    figure.thing(Sprite::dashed_ring, {.size = figure.radius * (1.4F + 0.25F * static_cast<float>(ring)),
                                       .facing = figure.painter.spin(ring % 2 == 0 ? 0.2 : -0.2),
                                       .tint = from_rgb(0xffb066, 0.7F)});
  }
}

void paint_enemy(const Figure& figure) {
  const BodyState state = figure.body.state;
  const EnemyKind& kind = kind_of(figure);
  const EnemyLook& look = figure.looks.enemy(state);
  if (state.is(buried)) {
    SpriteInstance mound = figure.pose(figure.radius / 0.45F);
    mound.stretch = {1 + 0.08F * figure.wave(7), 1 + 0.08F * figure.wave(9)};
    return figure.thing(Sprite::mound, mound);
  }
  const EnemyMove* move = move_of(kind, state.form);
  const auto charge = static_cast<float>(figure.body.wind_up);
  SpriteInstance stance =
      moved(figure.pose(figure.radius / look.radius), {-0.1F * figure.animation.fired - 0.08F * charge, 0});
  stance.stretch = {1 - 0.08F * charge, 1 + look.breath * figure.wave(look.breath_hertz) + 0.1F * charge};
  if (move != nullptr && move->kind == MoveKind::explode) stance.size *= 1 + charge * (0.35F + 0.08F * figure.wave(9));
  if (kind.boss && state.is(shielded)) stance = moved(stance, {0, 0.03F * figure.wave(13)});
  if (!look.hovers) stance.facing = turned(facing_at(0.07F * std::sin(figure.animation.stride * 2)), stance.facing);

  paint_legs(figure, stance, look.legs_each_side);
  figure.paint_hull(look.sprite, stance);
  if (kind.shield != Angle{}) paint_plates(figure, stance, kind.shield);
  if (const std::optional<Sprite> mark = elite_mark_of(figure)) {
    figure.thing(*mark,
                 {.at = stance.at, .size = figure.radius * (2.7F + 0.15F * figure.wave(2.5)), .facing = stance.facing});
  }
  if (move != nullptr && move->gun) figure.paint_flash(moved(stance, {look.muzzle, 0}), figure.looks.gun(*move->gun));
  figure.paint_conditions();
  if (!kind.boss) figure.paint_health();
}

}  // namespace gridfire
