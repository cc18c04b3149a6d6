// The boss walks at the party and fires fans, with a full ring for each third attack. Below half its health it is
// quicker, and each second attack is a ring. The answer is to hop the rings.

#include "server/sim/enemies/turn.hpp"

namespace gridfire {
namespace {

constexpr int bullets_in_ring = 30;
constexpr std::int64_t most_boss_health = 100'000'000;

bool enraged(const Enemy& boss) { return boss.health * 2 < boss.most_health; }

/// Each player after the first adds half as much health again.
void scale_health(Turn& turn) {
  const std::int64_t halves = turn.world.head_count() + 1;
  for (int* health : {&turn.enemy.health, &turn.enemy.most_health}) {
    *health = static_cast<int>(std::min(*health * halves / 2, most_boss_health));
  }
}

void think_as_boss(Turn& turn) {
  if (!std::exchange(turn.enemy.roused, true)) {
    scale_health(turn);
    if (turn.enemy.duty == Duty::guard) turn.world.announce(Milestone::boss_arrived);
  }
  if (turn.enemy.winding || turn.wind_up() || (turn.nearer_than(tiles(3)) && turn.in_view())) {
    turn.take_aim();
    return turn.stand();
  }
  turn.approach(enraged(turn.enemy) ? turn.kind.speed * 3 / 2 : turn.kind.speed);
}

void attack_as_boss(Turn& turn) {
  if (turn.gun == nullptr) return shoot_ahead(turn);
  const Enemy& boss = turn.enemy;
  const bool ring = boss.attacks % (enraged(boss) ? 2 : 3) == 0;
  const int shots = ring ? std::max(bullets_in_ring / turn.gun->pellets, 1) : 1;
  if (!bite(turn)) {
    for (int i = 0; i < shots; ++i) turn.shoot(boss.facing + wrap_angle(Angle::turn * i / shots));
  }
  turn.rest(turn.gun->shootspeed / (enraged(boss) ? 2 : 1));
}

}  // namespace

const Mind boss_mind{think_as_boss, attack_as_boss};

}  // namespace gridfire
