#include "common/pilot/hazards.hpp"

#include <algorithm>

#include "common/core/random.hpp"

namespace gridfire {
namespace {

/// A pilot likes this much room beside a danger, and does not mind one that is further off than `heeded_within`.
constexpr Fixed safety_margin = player_radius + tiles(1, 4);
constexpr Fixed heeded_within = tiles(5, 2);
constexpr int ticks_foreseen = 36;

}  // namespace

Hazards::Hazards(const Perception& seen, const Skill& skill, std::uint64_t seed) {
  // A warning lasts longer than a shot, and is easier to see.
  const int heed = (100 + skill.dodging) / 2;
  const auto second = static_cast<std::uint64_t>(number_of(seen.now) / ticks_per_second);
  for (const Body& body : seen.bodies) {
    if (body.state.kind != BodyKind::enemy) continue;
    if (Random{seed + (second << 20) + index_of(body.id)}.percent(heed)) watch(seen, body);
  }
  for (const SeenShot& shot : seen.shots) {
    if (Random{seed - shot.id}.percent(shot.blast > Fixed{} ? heed : skill.dodging)) watch(seen, shot);
  }
}

Fixed Hazards::depth_in(const Lane& lane, Vec place) {
  const Vec way = lane.to - lane.from;
  const std::int64_t whole = squared(way) >> Fixed::fraction_bits;
  const std::int64_t part =
      whole == 0 ? 0 : std::clamp<std::int64_t>(dot(place - lane.from, way) / whole, 0, Fixed::one);
  const Vec nearest = lane.from + way * Fixed{static_cast<std::int32_t>(part)};
  const Fixed room = lane.radius + safety_margin;
  return within(place, nearest, room) ? room - length(place - nearest) : Fixed{};
}

Fixed Hazards::depth_at(Vec place) const {
  Fixed depth;
  for (const Lane& lane : lanes_) depth += depth_in(lane, place);
  return depth;
}

void Hazards::add(const Perception& seen, const Lane& lane) {
  if (depth_in({lane.from, lane.to, lane.radius + heeded_within}, seen.place()) > Fixed{}) lanes_.try_push_back(lane);
}

void Hazards::watch(const Perception& seen, const Body& enemy) {
  const EnemyKind& kind = seen.rules.enemies[enemy.state.variant];
  const EnemyMove* move = move_of(kind, enemy.state.form);
  if (move == nullptr) return;
  const Vec place = place_of(enemy.spot);
  const bool attacks = enemy.state.is(winding_up) || enemy.state.is(acting);
  const Vec ahead = place + direction(angle_of_facing(enemy.facing)) * move->reach;
  switch (move->kind) {
    case MoveKind::explode:
      return add(seen, {place, place, move->area});
    case MoveKind::erupt:
      if (attacks) add(seen, {place, place, move->area});
      return;
    case MoveKind::bite:
      if (attacks) add(seen, {place, place, kind.radius + bite_gap});
      return;
    case MoveKind::charge:
    case MoveKind::grab:
      if (attacks) add(seen, {place, ahead, kind.radius + tiles(1, 4)});
      return;
    case MoveKind::shoot:
      if (attacks && move->lock > Ticks{0}) add(seen, {place, ahead, tiles(1, 2)});
      return;
    case MoveKind::mend:
    case MoveKind::summon:
      break;
  }
}

void Hazards::watch(const Perception& seen, const SeenShot& shot) {
  if (shot.blast > Fixed{}) return add(seen, {shot.end, shot.end, shot.blast});
  const Vec soon = shot.place + shot.velocity * ticks_foreseen;
  const Lane lane{shot.place, squared(soon - shot.place) < squared(shot.end - shot.place) ? soon : shot.end,
                  shot.radius};
  add(seen, lane);
  const std::int64_t closing = dot(seen.place() - shot.place, shot.velocity);
  if (closing <= 0 || depth_in(lane, seen.place()) == Fixed{}) return;
  const Ticks wait{closing / squared(shot.velocity)};
  next_hit_ = std::min(wait, next_hit_.value_or(wait));
}

}  // namespace gridfire
