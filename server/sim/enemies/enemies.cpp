#include "server/sim/enemies/enemies.hpp"

#include "common/core/prefetch.hpp"
#include "common/rules/slide.hpp"
#include "server/sim/bodies.hpp"
#include "server/sim/enemies/turn.hpp"
#include "server/sim/rewind.hpp"

namespace gridfire {
namespace {

/// An enemy wakes this near a player: early enough to be moving when it comes on screen.
constexpr Vec waking_reach = half_view + Vec{tiles(4), tiles(4)};
constexpr int turns_between_retargets = 4;
/// Collision with the map uses at most this radius, so that every enemy fits through a door.
constexpr Fixed widest_hull = tiles(7, 16);
constexpr int most_neighbours = 6;

const Mind& mind_of(const EnemyKind& kind) {
  constexpr std::array minds{&wanderer_mind, &chaser_mind, &gunner_mind, &dodger_mind, &boss_mind};
  static_assert(minds.size() == behaviour_names.size(), "each behaviour needs a mind, in the same order");
  return *minds[static_cast<std::size_t>(kind.behaviour)];
}

bool has_target(const World& world, const Enemy& enemy) {
  return enemy.target != nobody && world.player(enemy.target).alive();
}

void choose_target(World& world, Enemy& enemy) {
  if (enemy.winding && has_target(world, enemy)) return;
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
void keep_apart(const World& world, Enemy& enemy, const EnemyKind& kind) {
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
  enemy.velocity += away * kind.speed * 2;
  if (squared(enemy.velocity) > squared(kind.speed)) enemy.velocity = direction(angle_of(enemy.velocity)) * kind.speed;
}

void take_turn(World& world, Enemy& enemy, bool retargets) {
  if (retargets || (enemy.target != nobody && !has_target(world, enemy))) choose_target(world, enemy);
  if (enemy.target == nobody) {
    enemy.velocity = {};
    return;
  }
  Turn turn(world, enemy);
  enemy.alert = enemy.alert || enemy.duty == Duty::hunter || turn.in_view();
  if (enemy.alert || turn.kind.behaviour == Behaviour::wanderer) mind_of(turn.kind).think(turn);
  keep_apart(world, enemy, turn.kind);
}

void move(const World& world, Enemy& enemy) {
  Vec step = stride(enemy);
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
  if (!world.enemies.empty()) prefetch_items(world.history.at(world.now - Ticks{1})->index.entries());
  for (std::size_t i = tick % period; i < world.enemies.size(); i += period) {
    Enemy& enemy = world.enemies[i];
    if (enemy.alive()) take_turn(world, enemy, (i / period + tick / period) % turns_between_retargets == 0);
  }
  world.lookups.attackers.clear();
  for (Enemy& enemy : world.enemies) {
    if (!enemy.alive()) continue;
    move(world, enemy);
    if (enemy.winding && world.now >= enemy.ready_at) world.lookups.attackers.push_back(world.id_of(enemy));
  }
}

void release_attacks(World& world) {
  for (const EntityId id : world.lookups.attackers) {
    Enemy& enemy = world.enemy(id);
    enemy.winding = false;
    amend_frame(world, id);
    if (!has_target(world, enemy) || enemy.afflictions.stun_beats > 0) continue;
    ++enemy.attacks;
    Turn turn(world, enemy);
    mind_of(turn.kind).attack(turn);
  }
}

}  // namespace gridfire
