#include "server/sim/enemies/population.hpp"

#include "common/map/ray.hpp"
#include "server/sim/bodies.hpp"
#include "server/sim/enemies/moves.hpp"
#include "server/sim/players.hpp"

namespace gridfire {
namespace {

/// Moves and triggers bring in no more enemies than this in a tick, and none once this many live for each player.
/// Rules may have an enemy that leaves two of itself.
constexpr std::size_t most_arrivals = 256;
constexpr int most_enemies_a_player = 128;
constexpr Fixed arrival_push = tiles(1, 4);
constexpr int most_targets = 24;

/// The settings and the rules may each ask for some.
int enemies_kept(const World& world) {
  return std::max(world.settings.enemies, world.rules.monsters_each * world.party_size);
}

}  // namespace

Enemy* spawn_enemy(World& world, int kind, Cell cell, Duty duty) {
  std::vector<EntityId>& free = world.lookups.free_enemies;
  if (free.empty()) {
    if (world.first_enemy() + world.enemies.size() >= max_entities) return nullptr;
    free.push_back(world.id_of(world.enemies.emplace_back()));
  }
  Enemy& enemy = world.enemy(free.back());
  free.pop_back();

  const EnemyKind& stats = world.rules.enemies[kind];
  const Angle facing = wrap_angle(world.random.below(Angle::turn));
  enemy = {.place = centre_of(cell),
           .health = stats.health,
           .most_health = stats.health,
           .facing = facing,
           .kind = static_cast<std::uint8_t>(kind),
           .life = next_life(enemy.life),
           .duty = stats.lifespan > Ticks{0} ? Duty::filler : duty,
           .ready_at = world.now + 1s,
           .next_move_at = world.now,
           .born_at = world.now,
           .home = cell};
  world.lookups.widest_body = std::max(world.lookups.widest_body, stats.radius);
  ++world.tally.enemies_alive;
  if (enemy.is_foe()) ++world.foes_alive;
  return &enemy;
}

void call_enemies(World& world, int kind, int count, Vec place, Duty duty, EntityId summoner) {
  std::vector<Arrival>& arrivals = world.lookups.arrivals;
  for (; count > 0 && arrivals.size() < most_arrivals; --count) arrivals.push_back({kind, place, duty, summoner});
}

void admit_arrivals(World& world) {
  std::vector<Arrival>& arrivals = world.lookups.arrivals;
  // A summoner that has died may lose its slot to one of these.
  for (Arrival& arrival : arrivals) {
    if (arrival.summoner != nobody && !world.enemy(arrival.summoner).alive()) arrival.summoner = nobody;
  }
  for (const auto& [kind, place, duty, summoner] : arrivals) {
    if (world.tally.enemies_alive >= enemies_kept(world) + most_enemies_a_player * (1 + world.party_size)) break;
    if (stops_feet(world.grid().at(cell_of(place)))) continue;
    Enemy* enemy = spawn_enemy(world, kind, cell_of(place), duty);
    if (enemy == nullptr) break;
    enemy->alert = true;
    enemy->push = direction(enemy->facing) * arrival_push;
    enemy->summoner = summoner;
    if (summoner != nobody) ++world.enemy(summoner).minions;
  }
  arrivals.clear();
}

void bury_enemy(World& world, Enemy& enemy) {
  break_off(world, enemy);
  if (enemy.summoner != nobody) --world.enemy(std::exchange(enemy.summoner, nobody)).minions;
  if (enemy.minions > 0) {
    for (Enemy& other : world.enemies) {
      if (other.summoner == world.id_of(enemy)) other.summoner = nobody;
    }
  }
  enemy.health = 0;
  world.lookups.free_enemies.push_back(world.id_of(enemy));
  --world.tally.enemies_alive;
  if (enemy.duty >= Duty::guard) --world.foes_alive;
}

void dismiss_enemies(World& world, Duty duty) {
  for (Enemy& enemy : world.enemies) {
    if (enemy.alive() && enemy.duty == duty) bury_enemy(world, enemy);
  }
}

int any_common_kind(World& world, int among) {
  std::array<int, max_enemy_kinds> kinds{};
  int count = 0;
  for (int kind = 0; kind < std::ssize(world.rules.enemies) && count < among; ++kind) {
    if (world.rules.enemies[kind].common) kinds[count++] = kind;
  }
  return kinds[world.random.below(count)];
}

Exposure exposure_of(World& world, Cell cell) {
  constexpr Vec on_top{tiles(2), tiles(2)};
  constexpr Vec close{tiles(6), tiles(6)};
  constexpr Vec on_screen = half_view + Vec{tiles(1), tiles(1)};
  const Vec place = centre_of(cell);
  const auto anyone = [](const Player&) { return true; };
  if (nearest_player(world, place, on_top, anyone) != nullptr) return Exposure::on_top;
  if (nearest_player(world, place, close, anyone) != nullptr) return Exposure::close;
  const auto sees_it = [&](const Player& player) { return in_sight(world.grid(), player.place(), place); };
  return nearest_player(world, place, on_screen, sees_it) != nullptr ? Exposure::in_view : Exposure::hidden;
}

const OpenGround& open_ground_of(World& world) {
  std::shared_ptr<const OpenGround>& ground = world.lookups.open_ground;
  if (!ground) ground = std::make_shared<OpenGround>(world.map->grid, world.lookups.spawns_of(Team::none));
  return *ground;
}

Cell any_open_cell(World& world) {
  constexpr int most_tries = 16;
  for (int tries = 0; tries < most_tries; ++tries) {
    const Cell cell = open_ground_of(world).any_cell(world.random);
    if (!stops_feet(world.grid().footing(cell))) return cell;
  }
  return world.lookups.spawns_of(Team::none).front();
}

void scatter_enemies(World& world, int count, Duty duty) {
  if (world.rules.enemies.empty()) return;
  for (; count > 0; --count) {
    const auto any_cell = [&] { return any_open_cell(world); };
    std::optional<Cell> cell = least_exposed(world, any_cell);
    if (!cell && duty != Duty::filler) cell = any_cell();
    if (!cell || !spawn_enemy(world, any_common_kind(world), *cell, duty)) return;
  }
}

void top_up_enemies(World& world) {
  if (enemies_kept(world) == 0) return;
  const int wanted = std::min(enemies_kept(world), enemy_capacity(open_ground_of(world)));
  scatter_enemies(world, wanted - world.tally.enemies_alive, Duty::filler);
}

void set_up_targets(World& world) {
  if (world.rules.enemies.empty() ||
      world.tally.enemies_alive >= enemies_kept(world) + std::min(2 + 2 * world.party_size, most_targets))
    return;
  // The search for a player starts at a random slot, so that everyone gets some.
  const std::size_t first = world.random.below(static_cast<int>(world.players.size()));
  for (std::size_t i = 0; i < world.players.size(); ++i) {
    const Player& player = world.players[(first + i) % world.players.size()];
    if (!player.alive()) continue;
    for (int tries = 0; tries < 8; ++tries) {
      const Vec place = player.place() + direction(wrap_angle(world.random.below(Angle::turn))) * 6;
      if (stops_feet(world.grid().at(cell_of(place))) || !in_sight(world.grid(), player.place(), place)) continue;
      spawn_enemy(world, any_common_kind(world), cell_of(place), Duty::practice);
      return;
    }
    return;
  }
}

}  // namespace gridfire
