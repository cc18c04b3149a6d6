#include "server/sim/enemies/gaits.hpp"

namespace gridfire {
namespace {

constexpr Fixed escort_sight = tiles(7);
constexpr Fixed escort_gap = tiles(2);
constexpr Ticks weave_period{32};

bool sees_within(Turn& turn, Fixed distance) { return turn.nearer_than(distance) && turn.in_view(); }

void stand_and_aim(Turn& turn) {
  turn.stand();
  turn.take_aim();
}

void wander(Turn& turn, Fixed speed) {
  const bool looking = turn.enemy.duty == Duty::hunter && !sees_within(turn, turn.kind.furthest);
  if (looking) return turn.approach(speed * 3 / 2);
  roam(turn, speed);
}

void chase(Turn& turn, Fixed speed) {
  if (sees_within(turn, turn.kind.nearest)) return stand_and_aim(turn);
  turn.approach(speed);
}

/// Walks at an angle to the target, and keeps facing it.
void sidle(Turn& turn, Angle off, Fixed speed) {
  turn.enemy.velocity = direction(angle_of(turn.to_target) + off) * speed;
  turn.take_aim();
}

void keep(Turn& turn, Fixed speed) {
  // An enemy that can attack over walls is content to stay behind one.
  const bool placed = turn.nearer_than(turn.kind.furthest) && (turn.in_view() || (turn.lobs() && turn.on_screen()));
  if (!placed) return turn.approach(speed);
  sidle(turn, degrees(180), turn.nearer_than(turn.kind.nearest) ? speed : Fixed{});
}

void circle(Turn& turn, Fixed speed) {
  if (!sees_within(turn, turn.kind.furthest)) return turn.approach(speed);
  const int angle = turn.nearer_than(turn.kind.nearest) ? 130 : 85;
  sidle(turn, degrees(turn.enemy.attacks % 2 == 0 ? angle : -angle), speed * 2 / 3);
}

void weave(Turn& turn, Fixed speed) {
  // Each has its own beat, so that a swarm fans out.
  const auto swing = (turn.world.now - turn.enemy.born_at) / weave_period + index_of(turn.world.id_of(turn.enemy));
  const Angle heading = angle_of(turn.to_target) + degrees(swing % 2 == 0 ? 40 : -40);
  const bool open = !turn.nearer_than(tiles(5, 2)) && turn.in_view() && turn.can_walk(turn.to_target) &&
                    turn.can_walk(direction(heading) * tiles(3, 2));
  if (!open) return chase(turn, speed);
  turn.walk(heading, speed);
}

void escort(Turn& turn, Fixed speed) {
  const Enemy* ward = nullptr;
  turn.for_each_neighbour(escort_sight, [&](const Enemy& other) {
    const EnemyKind& kind = turn.world.kind_of(other);
    if (kind.gait == Gait::escort || kind.lifespan > Ticks{0}) return;
    if (ward == nullptr || other.most_health > ward->most_health) ward = &other;
  });
  if (ward == nullptr || turn.nearer_than(turn.kind.nearest)) return keep(turn, speed);
  const Vec cover = with_length(ward->place - turn.target.place(), turn.world.kind_of(*ward).radius + escort_gap);
  const Vec way = ward->place + cover - turn.enemy.place;
  if (!turn.can_walk(way)) return keep(turn, speed);
  if (within(way, {}, tiles(1))) return stand_and_aim(turn);
  turn.walk(angle_of(way), speed);
}

}  // namespace

void follow_gait(Turn& turn, Fixed speed) {
  constexpr std::array gaits{wander, chase, keep, circle, weave, escort};
  static_assert(gaits.size() == gait_names.size(), "each gait needs a function, in the same order");
  gaits[static_cast<std::size_t>(turn.kind.gait)](turn, speed);
}

void roam(Turn& turn, Fixed speed) {
  World& world = turn.world;
  Enemy& enemy = turn.enemy;
  Angle heading = enemy.facing;
  if (world.now >= enemy.next_move_at || stops_feet(world.grid().footing(cell_of(enemy.place + direction(heading))))) {
    heading = wrap_angle(world.random.below(Angle::turn));
    enemy.next_move_at = world.now + Ticks{world.random.between(40, 150)};
  }
  turn.walk(heading, speed);
}

}  // namespace gridfire
