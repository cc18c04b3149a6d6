#include "server/sim/enemies/turn.hpp"

#include "common/map/ray.hpp"
#include "server/sim/difficulty.hpp"
#include "server/sim/effects/props.hpp"
#include "server/sim/things/contacts.hpp"

namespace gridfire {
namespace {

constexpr Vec well_on_screen = half_view - Vec{tiles(1), tiles(1)};

/// Bosses see through decoys.
Vec quarry_of(World& world, const Enemy& enemy) {
  const Prop* lure = world.kind_of(enemy).boss ? nullptr : lure_for(world, enemy.place);
  return lure != nullptr ? lure->place : world.player(enemy.target).place();
}

}  // namespace

Turn::Turn(World& in, Enemy& of)
    : world(in),
      enemy(of),
      kind(in.kind_of(of)),
      target(in.player(of.target)),
      to_target(quarry_of(in, of) - of.place) {}

bool Turn::lobs() const {
  return !kind.moves.empty() && move().gun && world.rules.weapon(*move().gun).path == Path::lobbed;
}

bool Turn::on_screen() const { return abs(to_target.x) <= well_on_screen.x && abs(to_target.y) <= well_on_screen.y; }

bool Turn::in_view() {
  if (!in_view_) {
    in_view_ = on_screen() && (kind.boss || !is_concealed(world, target, enemy.place)) &&
               in_sight(world.grid(), enemy.place, enemy.place + to_target);
  }
  return *in_view_;
}

void Turn::face(Angle heading) {
  const int most = kind.turn == Angle{} ? Angle::turn : kind.turn.raw * static_cast<int>(thinking_period.count());
  enemy.facing = enemy.facing + wrap_angle(std::clamp((heading - enemy.facing).signed_raw(), -most, most));
}

void Turn::walk(Angle heading, Fixed speed) {
  face(heading);
  enemy.velocity = direction(heading) * speed;
}

bool Turn::can_walk(Vec way) const {
  // The line is sampled about every half tile.
  const Grid& grid = world.grid();
  const int steps = (std::max(abs(way.x), abs(way.y)) * 2).floor() + 1;
  const Vec step = way / steps;
  Vec place = enemy.place;
  Cell last = cell_of(place);
  for (int i = 0; i < steps; ++i) {
    const Cell cell = cell_of(place += step);
    // These are the cell itself and the last, unless the line has crossed a corner.
    if (stops_feet(grid.footing({cell.x, last.y})) || stops_feet(grid.footing({last.x, cell.y}))) return false;
    last = cell;
  }
  return !stops_feet(grid.footing(last));
}

void Turn::approach(Fixed speed) {
  const bool near =
      abs(to_target.x) < tiles(NearFlowField::reach.x) && abs(to_target.y) < tiles(NearFlowField::reach.y);
  if (near && can_walk(to_target)) return walk(angle_of(to_target), speed);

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

void Turn::take_aim() {
  Vec aim = to_target;
  if (const int lead = difficulty_of(world).lead; lead > 0 && !kind.moves.empty() && move().gun) {
    const int flight = std::min(length(to_target).raw / world.rules.weapon(*move().gun).speed.raw, ticks_per_second);
    aim += target.avatar.runner.velocity * (flight * lead / 100);
  }
  face(angle_of(aim));
}

}  // namespace gridfire
