#include "server/content/behaviours.hpp"

namespace gridfire {
namespace {

constexpr int bullets_in_ring = 30;

/// A boss fires fans, with a ring for each third attack. Below half its health it is quicker, and each second attack is
/// a ring.
void make_boss(EnemyKind& kind, EnemyMove fan, const Weapon& gun) {
  kind.boss = true;
  kind.common = false;
  kind.nearest = tiles(3);
  kind.phases = {{.below = 50, .speed = 150, .rest = 50}};
  EnemyMove second_fan = fan;
  second_fan.last_phase = 0;
  EnemyMove ring = fan;
  ring.ring = std::max(bullets_in_ring / gun.pellets, 1);
  kind.moves = {fan, second_fan, ring};
}

}  // namespace

EnemyKind behaving_as(Behaviour behaviour, EnemyKind kind, EnemyMove move, const Rules& rules) {
  const auto walks = [&](Gait gait, int nearest, int furthest) {
    kind.gait = gait;
    kind.nearest = tiles(nearest);
    kind.furthest = tiles(furthest);
  };
  kind.look = first_enemy_looks[static_cast<std::size_t>(behaviour)];
  if (move.gun) move.rest = rules.weapon(*move.gun).shootspeed;
  switch (behaviour) {
    case Behaviour::wanderer:
      walks(Gait::wander, 0, 7);
      move.stray = degrees(40);
      break;
    case Behaviour::chaser:
      kind.nearest = biting_gap_kept(kind);
      kind.pack = true;
      kind.group = 4;
      move.kind = MoveKind::bite;
      move.reach = biting_reach(kind);
      move.rest = Ticks{40};
      move.pace = 67;
      break;
    case Behaviour::gunner:
      walks(Gait::keep, 5, 9);
      move.reach = tiles(12);
      break;
    case Behaviour::dodger:
      walks(Gait::circle, 4, 7);
      kind.dodge = 1s;
      move.reach = tiles(9);
      break;
    case Behaviour::boss:
      make_boss(kind, move, rules.weapon(*move.gun));
      return kind;
  }
  kind.moves = {move};
  return kind;
}

}  // namespace gridfire
