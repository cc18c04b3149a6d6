#include "server/sim/enemies/turn.hpp"

#include "common/map/ray.hpp"
#include "server/sim/bullets.hpp"
#include "server/sim/damage.hpp"
#include "server/sim/difficulty.hpp"

namespace gridfire {
namespace {

constexpr Vec well_on_screen = half_view - Vec{tiles(1), tiles(1)};
constexpr Fixed bite_gap = tiles(5, 8);  ///< Between the two bodies.
constexpr Fixed bite_knockback = tiles(1, 6);

/// Whether there is only grass along a line, sampled about every half tile.
bool can_walk(const Grid& grid, Vec from, Vec way) {
  const int steps = (std::max(abs(way.x), abs(way.y)) * 2).floor() + 1;
  const Vec step = way / steps;
  Cell last = cell_of(from);
  for (int i = 0; i < steps; ++i) {
    const Cell cell = cell_of(from += step);
    // These are the cell itself and the last, unless the line has crossed a corner.
    if (stops_feet(grid.at({cell.x, last.y})) || stops_feet(grid.at({last.x, cell.y}))) return false;
    last = cell;
  }
  return !stops_feet(grid.at(last));
}

}  // namespace

Turn::Turn(World& in, Enemy& of)
    : world(in),
      enemy(of),
      kind(in.kind_of(of)),
      gun(in.rules.gun_of(kind)),
      target(in.player(of.target)),
      to_target(target.place() - of.place) {}

bool Turn::in_view() {
  if (!in_view_) {
    in_view_ = abs(to_target.x) <= well_on_screen.x && abs(to_target.y) <= well_on_screen.y &&
               in_sight(world.grid(), enemy.place, target.place());
  }
  return *in_view_;
}

bool Turn::in_biting_reach(Fixed spare) {
  return kind.bite > 0 && nearer_than(kind.radius + player_radius + bite_gap + spare) && in_view();
}

void Turn::walk(Angle heading, Fixed speed) {
  enemy.facing = heading;
  enemy.velocity = direction(heading) * speed;
}

void Turn::approach(Fixed speed) {
  const bool near =
      abs(to_target.x) < tiles(NearFlowField::reach.x) && abs(to_target.y) < tiles(NearFlowField::reach.y);
  if (near && can_walk(world.grid(), enemy.place, to_target)) return walk(angle_of(to_target), speed);

  const Cell cell = cell_of(enemy.place);
  ChaseFields& chase_fields = world.lookups.chase_fields;
  std::optional<Cell> next = near ? chase_fields.towards(world, enemy.target, cell) : std::nullopt;
  if (!next && enemy.duty == Duty::hunter) next = chase_fields.towards_anyone(world, cell);
  if (!next) return walk(angle_of(to_target), speed);
  // A turn's walk must not overshoot the cell, or a fast enemy would miss every corner.
  const Vec way = centre_of(*next) - enemy.place;
  const Fixed furthest = std::max(abs(way.x), abs(way.y)) + tiles(3, 8);
  walk(angle_of(way), std::min(speed, furthest / static_cast<int>(thinking_period.count())));
}

void Turn::roam(Fixed speed) {
  Angle heading = enemy.facing;
  if (world.now >= enemy.next_move_at || stops_feet(world.grid().at(cell_of(enemy.place + direction(heading))))) {
    heading = wrap_angle(world.random.below(Angle::turn));
    enemy.next_move_at = world.now + Ticks{world.random.between(40, 150)};
  }
  walk(heading, speed);
}

void Turn::take_aim() {
  Vec aim = to_target;
  if (const int lead = difficulty_of(world).lead; lead > 0 && gun != nullptr) {
    const int flight = std::min(length(to_target).raw / gun->speed.raw, ticks_per_second);
    aim += target.avatar.runner.velocity * (flight * lead / 100);
  }
  enemy.facing = angle_of(aim);
}

bool Turn::wind_up() {
  if (enemy.winding || world.now < enemy.ready_at || world.status.phase == Phase::finished || !in_view()) return false;
  enemy.winding = true;
  enemy.ready_at = world.now + kind.wind_up;
  return true;
}

void Turn::shoot(Angle aim) {
  if (!kind.gun || !in_view()) return;
  const Shot shot = aim_shot(world.rules, *kind.gun, enemy.place, aim, world.random.next());
  fire(world, world.id_of(enemy), Team::monsters, shot);
}

void Turn::rest(Ticks time) {
  // The rest varies so that a group does not fire in step. At normal difficulty it is never less than `time`.
  enemy.ready_at = world.now + time * difficulty_of(world).rest * world.random.between(100, 130) / 10'000;
}

void shoot_ahead(Turn& turn) {
  if (!bite(turn)) turn.shoot(turn.enemy.facing);
  turn.rest(turn.gun != nullptr ? turn.gun->shootspeed : Ticks{1s});
}

bool bite(Turn& turn) {
  if (!turn.in_biting_reach()) return false;
  hurt(turn.world, turn.enemy.target,
       {.attacker = turn.world.id_of(turn.enemy),
        .team = Team::monsters,
        .damage = turn.kind.bite,
        .heading = angle_of(turn.to_target),
        .knockback = bite_knockback});
  return true;
}

}  // namespace gridfire
