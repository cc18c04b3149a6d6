// The chaser comes in packs, and bites. It is slower than a player and slows down to bite, so the answer is to keep
// moving.

#include "server/sim/enemies/turn.hpp"

namespace gridfire {
namespace {

constexpr Fixed pack_reach = tiles(5);
constexpr Ticks rest_after_bite{40};

void call_the_pack(Turn& turn) {
  World& world = turn.world;
  const HistoryFrame& frame = *world.history.at(world.now - Ticks{1});
  frame.index.for_each_in(area_around(turn.enemy.place, {pack_reach, pack_reach}), [&](SpatialIndex::Entry entry) {
    if (entry.item < world.first_enemy()) return;
    Enemy& other = world.enemy(entity_at(entry.item));
    // An alerted chaser does not alert others, because one sighting would then wake the whole map.
    if (other.kind == turn.enemy.kind) other.alert = other.roused = true;
  });
}

void think_as_chaser(Turn& turn) {
  if (!std::exchange(turn.enemy.roused, true)) call_the_pack(turn);
  if (turn.in_biting_reach(tiles(1, 2))) turn.wind_up();
  if (turn.in_biting_reach(-tiles(1, 4))) {
    turn.take_aim();
    return turn.stand();
  }
  turn.approach(turn.enemy.winding ? turn.kind.speed * 2 / 3 : turn.kind.speed);
}

void attack_as_chaser(Turn& turn) {
  bite(turn);
  turn.rest(rest_after_bite);
}

}  // namespace

const Mind chaser_mind{think_as_chaser, attack_as_chaser};

}  // namespace gridfire
