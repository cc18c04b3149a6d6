// The wanderer turns and fires at random. The answer is to keep out of the way it faces.

#include "server/sim/enemies/turn.hpp"

namespace gridfire {
namespace {

void think_as_wanderer(Turn& turn) {
  Enemy& enemy = turn.enemy;
  if (enemy.winding) return turn.stand();
  if (turn.wind_up()) {
    // It aims only roughly at the target, so that it is dangerous but not accurate.
    const int stray = turn.world.random.between(-degrees(40).raw, degrees(40).raw);
    enemy.facing = angle_of(turn.to_target) + wrap_angle(stray);
    return turn.stand();
  }
  const bool looking = enemy.duty == Duty::hunter && !(turn.nearer_than(tiles(7)) && turn.in_view());
  if (looking) return turn.approach(turn.kind.speed * 3 / 2);
  turn.roam(turn.kind.speed);
}

}  // namespace

const Mind wanderer_mind{think_as_wanderer, shoot_ahead};

}  // namespace gridfire
