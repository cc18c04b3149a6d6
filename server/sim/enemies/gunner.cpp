// The gunner keeps its distance, and stands still to wind up an aimed shot. The answer is cover, a hop, or to shoot it
// first.

#include "server/sim/enemies/turn.hpp"

namespace gridfire {
namespace {

void think_as_gunner(Turn& turn) {
  if (turn.nearer_than(tiles(12))) turn.wind_up();
  const bool free_to_move = !turn.enemy.winding;
  if (free_to_move && !(turn.nearer_than(tiles(9)) && turn.in_view())) return turn.approach(turn.kind.speed);
  if (free_to_move && turn.nearer_than(tiles(5))) {
    turn.walk(angle_of(-turn.to_target), turn.kind.speed);
  } else {
    turn.stand();
  }
  turn.take_aim();
}

}  // namespace

const Mind gunner_mind{think_as_gunner, shoot_ahead};

}  // namespace gridfire
