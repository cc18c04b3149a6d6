#include "server/sim/enemies/enemies.hpp"

#include "common/rules/slide.hpp"
#include "server/sim/bodies.hpp"
#include "server/sim/damage.hpp"
#include "server/sim/enemies/gaits.hpp"
#include "server/sim/enemies/moves.hpp"
#include "server/sim/enemies/population.hpp"
#include "server/sim/enemies/strength.hpp"
#include "server/sim/rewind.hpp"
#include "server/sim/things/contacts.hpp"

namespace gridfire {
namespace {

/// An enemy wakes this near a player: early enough to be moving when it comes on screen.
constexpr Vec waking_reach = half_view + Vec{tiles(4), tiles(4)};
constexpr int turns_between_retargets = 4;
constexpr int most_neighbours = 6;
constexpr Fixed pack_reach = tiles(5);

bool has_target(const World& world, const Enemy& enemy) {
  return enemy.target != nobody && world.player(enemy.target).alive();
}

/// A guard leaves alone a person who has not moved on a map with a briefing, and so may be reading it.
bool overlooks_target(const Turn& turn) {
  return turn.enemy.duty == Duty::guard && !turn.target.bot && turn.target.place() == turn.target.birthplace &&
         !turn.world.map->briefing.empty();
}

void choose_target(World& world, Enemy& enemy) {
  if (enemy.stage != MoveStage::walking && has_target(world, enemy)) return;
  if (enemy.stage != MoveStage::posing) break_off(world, enemy);
  const Player* player = nearest_player(world, enemy.place, waking_reach, [](const Player&) { return true; });
  if (player != nullptr) {
    enemy.target = world.id_of(*player);
  } else if (enemy.duty != Duty::hunter) {
    enemy.target = nobody;
  } else if (!has_target(world, enemy)) {
    const auto anyone = std::ranges::find_if(world.players, &Player::alive);
    enemy.target = anyone == world.players.end() ? nobody : world.id_of(*anyone);
  }
}

/// Steers away from the enemies that it touches, at no more than its own speed.
void keep_apart(const World& world, Enemy& enemy, const EnemyKind& kind, Fixed speed) {
  const Fixed room = kind.radius * 2 + tiles(1, 4);
  const auto own = static_cast<std::uint32_t>(world.id_of(enemy));
  Vec away;
  int neighbours = 0;
  const HistoryFrame& frame = *world.history.at(world.now - Ticks{1});
  frame.index.for_each_in(area_around(enemy.place, {room, room}), [&](SpatialIndex::Entry entry) {
    if (entry.item < world.first_enemy() || entry.item == own || neighbours == most_neighbours) return;
    const Vec gap = enemy.place - place_of(entry.spot);
    if (squared(gap) >= squared(room)) return;
    // Two enemies on the same spot separate in directions that depend on their ids.
    const Angle way = entry.spot == spot_of(enemy.place) ? wrap_angle(std::int64_t{own} * 40'503) : angle_of(gap);
    away += direction(way) * Fixed{static_cast<std::int32_t>(Fixed::one - squared(gap) * Fixed::one / squared(room))};
    ++neighbours;
  });
  if (neighbours == 0) return;
  enemy.velocity += away * speed * 2;
  if (squared(enemy.velocity) > squared(speed)) enemy.velocity = direction(angle_of(enemy.velocity)) * speed;
}

/// An enemy does this when it first notices a player.
void rouse(Turn& turn) {
  grow(turn.world, turn.enemy);
  if (!turn.kind.pack) return;
  turn.for_each_neighbour(pack_reach, [&](Enemy& other) {
    if (other.kind != turn.enemy.kind) return;
    // Those that it alerts do not alert others, because one sighting would then wake the whole map.
    other.alert = true;
    grow(turn.world, other);
  });
}

void take_turn(World& world, Enemy& enemy, bool retargets) {
  const EnemyKind& kind = world.kind_of(enemy);
  if (kind.lifespan > Ticks{0} && world.now >= enemy.born_at + kind.lifespan) return bury_enemy(world, enemy);
  if (retargets || (enemy.target != nobody && !has_target(world, enemy))) choose_target(world, enemy);
  if (enemy.target == nobody) {
    enemy.velocity = {};
    return;
  }
  Turn turn(world, enemy);
  enemy.alert = enemy.alert || enemy.duty == Duty::hunter || (turn.in_view() && !overlooks_target(turn));
  if (!enemy.alert && kind.gait != Gait::wander) return keep_apart(world, enemy, kind, kind.speed);
  if (enemy.alert && !enemy.roused) rouse(turn);
  if (enemy.rank != 0) regenerate(world, enemy);
  if (enemy.stunned()) {
    if (enemy.stage != MoveStage::posing) break_off(world, enemy);
    return turn.stand();
  }

  const Fixed speed = speed_of(world, enemy);
  if (enemy.duty == Duty::practice) {
    roam(turn, speed / 2);
  } else if (enemy.stage == MoveStage::walking && dodge(turn)) {
    // A dodge takes its whole turn.
  } else if (enemy.stage != MoveStage::walking || begin_move(turn)) {
    continue_move(turn, speed);
  } else {
    follow_gait(turn, speed);
  }
  if (enemy.stage == MoveStage::walking || enemy.winding()) keep_apart(world, enemy, kind, speed);
}

/// Floors slow and carry an enemy as they do a player, though none makes it slip.
Vec stride_among_things(World& world, Enemy& enemy) {
  if (const std::optional<Cell> pit = pit_ahead_of(world, enemy))
    world.lookups.fallers.emplace_back(world.id_of(enemy), *pit);
  const Vec step = stride(enemy);
  if (world.grid().thing(cell_of(enemy.place)) == ThingId::none || stands_firm(world, enemy)) return step;
  const Traction traction = traction_at(enemy.place, 0, world.grid(), world.rules);
  // A conveyor never outruns its rider, or else it could keep a slow one from ever arriving.
  const Fixed most_drift = std::min(world.kind_of(enemy).speed / 2, length(traction.drift));
  return step * (100 + traction.pace) / 100 + with_length(traction.drift, most_drift);
}

void move(World& world, Enemy& enemy) {
  Vec step = world.grid().has_things() ? stride_among_things(world, enemy) : stride(enemy);
  if (step == Vec{}) return;
  step = {std::clamp(step.x, -max_runner_speed, max_runner_speed),
          std::clamp(step.y, -max_runner_speed, max_runner_speed)};
  static_assert(max_runner_speed <= longest_stride);
  enemy.place = slide(world.grid(), {std::min(world.kind_of(enemy).radius, widest_hull)}, enemy.place, step);
}

}  // namespace

void move_enemies(World& world) {
  constexpr auto period = static_cast<std::size_t>(thinking_period.count());
  const auto tick = static_cast<std::size_t>((world.now - world.first_tick).count());
  // Every turn searches this index, and writing snapshots has pushed it out of the cache. It gains 1%.
  world.history.at(world.now - Ticks{1})->index.expect(world.enemies.size() / period);
  for (std::size_t i = tick % period; i < world.enemies.size(); i += period) {
    Enemy& enemy = world.enemies[i];
    if (enemy.alive()) take_turn(world, enemy, (i / period + tick / period) % turns_between_retargets == 0);
  }
  world.lookups.attackers.clear();
  for (Enemy& enemy : world.enemies) {
    if (!enemy.alive()) continue;
    move(world, enemy);
    if (enemy.stage == MoveStage::walking) continue;
    const bool each_tick = enemy.stage == MoveStage::rushing || enemy.stage == MoveStage::holding;
    if (each_tick || world.now >= enemy.ready_at) world.lookups.attackers.push_back(world.id_of(enemy));
  }
}

void release_attacks(World& world) {
  for (const auto& [id, pit] : world.lookups.fallers) swallow(world, world.enemy(id), pit);
  world.lookups.fallers.clear();
  for (const EntityId id : world.lookups.attackers) {
    Enemy& enemy = world.enemy(id);
    if (!enemy.alive()) continue;
    if (has_target(world, enemy) && !enemy.stunned()) {
      Turn turn(world, enemy);
      advance_move(turn);
    } else {
      break_off(world, enemy);
    }
    if (enemy.alive()) amend_frame(world, id);
  }
}

}  // namespace gridfire
