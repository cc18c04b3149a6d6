// This file paints what an enemy is about to do. A warning follows from the move and not from the look, so a host's
// own enemy gives the same ones.

#include <algorithm>

#include "client/scene/figure.hpp"
#include "common/map/ray.hpp"

namespace gridfire {
namespace {

constexpr std::uint32_t pale_warning = 0xffd0da;

struct Warning {
  /// Returns how far the way ahead is free of walls, up to `most` tiles.
  [[nodiscard]] float room_ahead(float most) const {
    const Point from = figure.body.place;
    const std::optional<WallHit> wall = cast_ray(figure.frame.grid(), vec_of(from), vec_of(from + facing * most));
    if (!wall) return most;
    const Offset way = offset_of(point_of(wall->place) - from);
    return std::hypot(way.x, way.y);
  }

  void paint_line(float from, float to, float width, Colour colour, float aside = 0) const {
    if (to > from)
      figure.painter.line(figure.body.place + turned({from, aside}, facing), facing * (to - from), width, colour);
  }

  /// A ring closes on a place as the attack nears.
  void paint_gathering(Offset at, float size) const {
    figure.light(Sprite::ring,
                 {.at = at, .size = size * (0.75F - 0.6F * charge), .tint = from_rgb(pale_warning, 0.2F + charge)});
    figure.light(Sprite::glow, {.at = at, .size = size * (0.4F + charge), .tint = from_rgb(palette::monster)});
    figure.light(Sprite::disc, {.at = at, .size = size * 0.28F * charge});
  }

  void paint_shot() const {
    if (move.ring > 1) {
      for (int shot = 0; shot < std::min(move.ring, 16); ++shot) {
        const Offset way = turned(facing_along(degrees(360 * shot / std::min(move.ring, 16))), facing);
        figure.light(Sprite::chevron, {.at = way * (figure.radius * 1.3F + 0.7F * charge),
                                       .size = 0.8F,
                                       .facing = way,
                                       .tint = from_rgb(pale_warning, 0.3F + charge)});
      }
      return paint_gathering({}, figure.radius * 2.4F);
    }
    const bool lobbed = move.gun && figure.frame.rules->weapon(*move.gun).path == Path::lobbed;
    if (move.lock > Ticks{}) {
      // The laser turns white when its aim is fixed.
      const bool locked =
          (1 - charge) * static_cast<float>(move.wind_up.count()) < static_cast<float>(move.lock.count());
      const float reach = room_ahead(32);
      paint_line(muzzle, reach, locked ? 0.2F : 0.07F, from_rgb(0xff2d55, 0.45F + 0.4F * charge));
      if (locked) paint_line(muzzle, reach, 0.06F, from_rgb(palette::white));
    } else if (!lobbed && move.reach > Fixed{}) {
      figure.light(Sprite::tracer, {.at = facing * muzzle,
                                    .facing = -facing,
                                    .tint = from_rgb(palette::monster, 0.3F + 0.55F * charge),
                                    .stretch = {std::max(0.F, room_ahead(3 + 5 * charge) - muzzle), 0.5F}});
    }
    paint_gathering(facing * muzzle, std::sqrt(figure.radius * 3.2F));
  }

  /// The lane fills from the enemy outwards.
  void paint_lane(float half_width) const {
    const float from = figure.radius;
    const float to = room_ahead(static_cast<float>(move.reach.to_double()));
    paint_line(from, to, 2 * half_width, from_rgb(palette::monster, 0.2F));
    paint_line(from, from + (to - from) * charge, 2 * half_width, from_rgb(palette::monster, 0.3F));
    for (const float side : {-1.F, 1.F}) paint_line(from, to, 0.06F, from_rgb(pale_warning, 0.85F), side * half_width);
    for (int step = 1; from + static_cast<float>(step) < to; ++step) {
      figure.light(Sprite::chevron, {.at = facing * (from + static_cast<float>(step) - 0.4F + 0.3F * charge),
                                     .size = std::min(1.3F, half_width * 2.2F),
                                     .facing = facing,
                                     .tint = from_rgb(pale_warning, 0.7F)});
    }
  }

  void paint() const {
    const auto area = static_cast<float>(move.area.to_double());
    switch (move.kind) {
      case MoveKind::shoot:
        return paint_shot();
      case MoveKind::bite:
        // Jaws close where the bite will land.
        return figure.light(Sprite::jaws, {.at = facing * (muzzle + 0.15F),
                                           .size = std::sqrt(figure.radius * 1.9F),
                                           .facing = facing,
                                           .tint = from_rgb(palette::white, 0.4F + charge),
                                           .stretch = {1, 1.3F - 0.8F * charge}});
      case MoveKind::charge:
        return paint_lane(figure.radius);
      case MoveKind::grab:
        return paint_lane(figure.radius * 0.7F);
      case MoveKind::erupt:
        figure.painter.decal(Sprite::scorch, figure.body.place,
                             {.size = area * (0.6F + 0.7F * charge), .tint = from_rgb(palette::ink, 0.8F)});
        [[fallthrough]];
      case MoveKind::explode:
        return paint_danger(figure.painter, figure.body.place, area, charge);
      case MoveKind::mend:
        figure.light(Sprite::dashed_ring, {.size = area * charge, .tint = from_rgb(palette::health, 0.6F)});
        return figure.light(Sprite::cross,
                            {.at = {0, -0.8F}, .size = 0.6F * charge, .tint = from_rgb(palette::health)});
      case MoveKind::summon:
        return figure.light(Sprite::dashed_ring, {.size = figure.radius + 1.4F * (1 - charge),
                                                  .facing = figure.painter.spin(0.8),
                                                  .tint = from_rgb(0xd08aff, 0.3F + charge)});
    }
  }

  const Figure& figure;
  const EnemyMove& move;
  Offset facing;
  float muzzle;
  float charge;
};

}  // namespace

void paint_danger(const Painter& painter, const Point& place, float radius, float nearness) {
  painter.light(Sprite::zone, place, {.size = radius, .tint = from_rgb(palette::monster)});
  painter.light(Sprite::zone, place, {.size = radius * nearness, .tint = from_rgb(palette::monster)});
  painter.light(
      Sprite::dashed_ring, place,
      {.size = radius * 0.98F, .facing = painter.spin(0.1), .tint = from_rgb(pale_warning, 0.3F + 0.7F * nearness)});
}

void paint_warning(const Figure& figure) {
  const BodyState state = figure.body.state;
  const EnemyMove* move = move_of(figure.frame.rules->enemies[state.variant], state.form);
  if (move == nullptr) return;
  const EnemyLook& look = figure.looks.enemy(state);
  Warning{figure, *move, facing_along(figure.body.aim), look.muzzle * figure.radius / look.radius,
          static_cast<float>(figure.body.wind_up)}
      .paint();
}

}  // namespace gridfire
