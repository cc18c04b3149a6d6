#include "common/pilot/target_choice.hpp"

#include <algorithm>
#include <cstdlib>

#include "common/map/ray.hpp"
#include "common/pilot/weapon_sense.hpp"

namespace gridfire {
namespace {

constexpr int health_worth_mending = 60;
constexpr Fixed wary_attention = tiles(4);

bool has_move(const EnemyKind& kind, MoveKind move) {
  return std::ranges::count(kind.moves, move, &EnemyMove::kind) > 0;
}

/// Returns how much further off an enemy seems than it is, as a percentage of the squared distance.
int remoteness_of(const Perception& seen, const Body& body) {
  const EnemyKind& kind = seen.rules.enemies[body.state.variant];
  const EnemyMove* move = move_of(kind, body.state.form);
  if (move == nullptr) return 100;
  if (move->kind == MoveKind::grab && body.state.is(acting)) return 5;
  if (shows_shield(seen, body) && !passes_shields(seen.held_weapon())) return kind.boss ? 200 : 800;
  if (has_move(kind, MoveKind::mend)) return 15;
  if (kind.boss || body.state.is(stunned) || has_move(kind, MoveKind::summon)) return 40;
  if (move->kind == MoveKind::explode) return kind.speed > Fixed{} ? 40 : 200;
  return move->kind == MoveKind::shoot && move->lock > Ticks{0} ? 40 : 100;
}

/// With only one life, a pilot picks no fight at a distance until it is shot at, or the ring leaves no more room.
bool lies_low(const Perception& seen) {
  return seen.status.ring && !seen.provoked && seen.status.ring->at(seen.now).radius >= tiles(12);
}

bool wants_mending(const Perception& seen, const Body& body) {
  return seen.is_friend(body) && body.state.solid() && body.state.health < health_worth_mending &&
         seen.held_weapon().mends;
}

}  // namespace

bool shows_shield(const Perception& seen, const Body& body) {
  if (body.state.kind != BodyKind::enemy || body.state.is(stunned)) return false;
  const EnemyKind& kind = seen.rules.enemies[body.state.variant];
  return kind.shield != Angle{} &&
         kind.shield_covers(angle_of(seen.place() - place_of(body.spot)) - angle_of_facing(body.facing));
}

const Body* pick_target(const Perception& seen, const Skill& skill, EntityId last) {
  const Body* best = nullptr;
  std::int64_t least = squared(lies_low(seen) ? std::min(skill.attention, wary_attention) : skill.attention);
  for (const Body& body : seen.bodies) {
    const bool mends = wants_mending(seen, body);
    if (!mends && (!seen.is_foe(body) || body.state.is(shielded))) continue;
    const Vec place = place_of(body.spot);
    const std::int64_t distance = squared(place - seen.place());
    std::int64_t remoteness = distance;
    if (body.id == last) remoteness /= 2;
    if (mends || body.state.is(carrying)) remoteness /= 4;
    if (body.state.kind == BodyKind::prop) remoteness *= 4;
    // A follower leaves people the first shot at what is still far off and harmless.
    if (seen.leader && !body.state.is(winding_up)) remoteness *= 2;
    if (body.state.kind == BodyKind::enemy) {
      if (remoteness >= squared(skill.attention) * 2) continue;
      // The least urgent enemy within its attention is still better than none.
      remoteness =
          std::min(remoteness * remoteness_of(seen, body) / 100, std::max(remoteness, squared(skill.attention) - 1));
    }
    if (remoteness >= least || !in_sight(seen.grid(), seen.place(), place)) continue;
    least = remoteness;
    best = &body;
  }
  return best;
}

}  // namespace gridfire
