#include "server/sim/enemies/population.hpp"

#include "common/map/ray.hpp"
#include "server/sim/bodies.hpp"
#include "server/sim/players.hpp"

namespace gridfire {

bool spawn_enemy(World& world, int kind, Cell cell, Duty duty) {
  std::vector<EntityId>& free = world.lookups.free_enemies;
  if (free.empty()) {
    if (world.first_enemy() + world.enemies.size() >= max_entities) return false;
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
           .duty = duty,
           .ready_at = world.now + 1s,
           .next_move_at = world.now,
           .home = cell};
  world.lookups.widest_body = std::max(world.lookups.widest_body, stats.radius);
  ++world.tally.enemies_alive;
  if (enemy.is_foe()) ++world.foes_alive;
  return true;
}

void bury_enemy(World& world, Enemy& enemy) {
  enemy.health = 0;
  world.lookups.free_enemies.push_back(world.id_of(enemy));
  --world.tally.enemies_alive;
  if (enemy.duty != Duty::filler) --world.foes_alive;
}

int any_common_kind(World& world, int among) {
  std::array<int, max_enemy_kinds> kinds{};
  int count = 0;
  for (int kind = 0; kind < std::ssize(world.rules.enemies) && count < among; ++kind) {
    if (world.rules.enemies[kind].behaviour != Behaviour::boss) kinds[count++] = kind;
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
  if (!ground) ground = std::make_shared<OpenGround>(world.grid(), world.lookups.spawns_of(Team::none));
  return *ground;
}

void scatter_enemies(World& world, int count, Duty duty) {
  if (world.rules.enemies.empty()) return;
  for (; count > 0; --count) {
    const auto any_cell = [&] { return open_ground_of(world).any_cell(world.random); };
    std::optional<Cell> cell = least_exposed(world, any_cell);
    if (!cell && duty != Duty::filler) cell = any_cell();
    if (!cell || !spawn_enemy(world, any_common_kind(world), *cell, duty)) return;
  }
}

void top_up_enemies(World& world) {
  if (world.settings.enemies == 0) return;
  const int wanted = std::min(world.settings.enemies, enemy_capacity(open_ground_of(world)));
  scatter_enemies(world, wanted - world.tally.enemies_alive, Duty::filler);
}

}  // namespace gridfire
