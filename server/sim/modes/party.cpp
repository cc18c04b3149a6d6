#include "server/sim/modes/party.hpp"

#include "common/map/ray.hpp"
#include "server/sim/bodies.hpp"
#include "server/sim/effects/triggers.hpp"
#include "server/sim/modes/mode.hpp"
#include "server/sim/players.hpp"

namespace gridfire {
namespace {

constexpr Fixed revive_reach = tiles(3, 2);
constexpr int revive_points = 5;
constexpr int most_downed_beacons = 4;

bool is_boss(const World& world, const Enemy& enemy) { return world.kind_of(enemy).boss; }

void point_to(World& world, const Enemy& enemy) {
  const Beacon beacon{BeaconKind::enemy, Team::monsters, cell_of(enemy.place)};
  if (std::ranges::count(world.status.beacons, beacon) == 0) world.status.beacons.try_push_back(beacon);
}

}  // namespace

void set_stage(World& world, int stage) {
  world.stage = stage;
  const int stages_a_tier = world.rules.escalation.stages_a_tier;
  world.loot_tier = stages_a_tier == 0 ? 0 : std::min(stage / stages_a_tier, max_tier);
}

void raise_the_fallen(World& world) {
  for (Player& player : world.players) {
    if (player.presence == Presence::downed || player.before_suspension == Presence::downed)
      player.respawn_at = world.now;
  }
}

void step_revives(World& world) {
  for (Player& player : world.players) {
    if (player.presence != Presence::downed) continue;
    Player* helper = nearest_player(world, player.place(), {revive_reach, revive_reach}, [&](const Player& one) {
      return one.team == player.team && within(one.place(), player.place(), revive_reach) &&
             in_sight(world.grid(), one.place(), player.place());
    });
    player.revived = helper != nullptr ? player.revived + Ticks{1} : std::max(player.revived - Ticks{1}, Ticks{0});
    if (player.revived < revive_time) continue;
    raise_player(world, player, player.place());
    player.health = std::max(player.most_health() / 2, 1);
    if (world.sides() == Sides::party) helper->score += revive_points;
    trigger_build(world, When::revive, occasion_of(world, *helper));
    world.announce(Milestone::revived, world.id_of(player));
  }
}

bool party_is_wiped(const World& world) {
  return std::ranges::none_of(world.players, &Player::alive) &&
         std::ranges::count(world.players, Presence::downed, &Player::presence) > 0;
}

void describe_party(World& world) {
  int down = 0;
  for (const Player& player : world.players) {
    if (player.presence != Presence::downed || ++down > most_downed_beacons) continue;
    world.status.beacons.try_push_back({BeaconKind::downed, player.team, cell_of(player.place())});
  }

  std::int64_t health = 0;
  std::int64_t most_health = 0;
  for (const Enemy& enemy : world.enemies) {
    if (!enemy.is_foe() || !is_boss(world, enemy) || !enemy.roused) continue;
    if (health == 0) world.status.boss = enemy.kind;
    health += enemy.health;
    most_health += enemy.most_health;
    point_to(world, enemy);
  }
  if (health == 0) world.status.boss.reset();
  world.status.boss_health = health == 0 ? 0 : static_cast<int>((health * 100 + most_health - 1) / most_health);
}

void describe_boss_hunt(World& world) {
  const auto boss =
      std::ranges::find_if(world.enemies, [&](const Enemy& one) { return one.is_foe() && is_boss(world, one); });
  if (boss != world.enemies.end()) point_to(world, *boss);
  set_objective(world, "Defeat the boss to open the exit");
}

void point_to_nests(World& world) {
  for (const Enemy& enemy : world.enemies) {
    if (enemy.is_foe() && world.kind_of(enemy).rooted) point_to(world, enemy);
  }
}

void point_to_foes(World& world) {
  int shown = 0;
  for (Enemy& enemy : world.enemies) {
    if (!enemy.is_foe()) continue;
    if (world.foes_alive <= most_stragglers) enemy.duty = Duty::hunter;
    point_to(world, enemy);
    if (++shown == most_stragglers) return;
  }
}

}  // namespace gridfire
