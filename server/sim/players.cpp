#include "server/sim/players.hpp"

#include "common/rules/slide.hpp"
#include "server/sim/bullets.hpp"
#include "server/sim/spawning.hpp"

namespace gridfire {
namespace {

constexpr Ticks healing_period{3};  ///< For each point of health.

void play(World& world, Player& player, const Input& input) {
  player.aim = input.aim;
  if (const std::optional<Shot> shot = act(player.avatar, input, player.in_flight, world.rules, world.grid())) {
    player.shield_ends = world.now;
    fire(world, world.id_of(player), player.team, *shot, input.lag);
  }
  if (player.health < full_health && world.now >= player.heals_at) {
    ++player.health;
    player.heals_at = world.now + healing_period;
  }
}

}  // namespace

void step_players(World& world, std::span<const Input> inputs) {
  for (Player& player : world.players) {
    if (player.presence == Presence::absent) continue;
    const Input& input = inputs[index_of(world.id_of(player))];
    if (!player.alive()) player.avatar.answered = input.presses;
    if (player.alive()) {
      play(world, player, input);
    } else if (player.respawn_at && world.now >= *player.respawn_at) {
      respawn(world, player);
    } else if (player.presence == Presence::downed) {
      player.avatar.runner = {.place = footing(world, player)};
    }
  }
}

void raise_player(World& world, Player& player, Vec place) {
  player.presence = Presence::alive;
  player.avatar.runner = {.place = place};
  player.avatar.gunner.cooldown = {};
  player.respawn_at.reset();
  player.health = full_health;
  player.life = next_life(player.life);
  player.carrying = false;
  player.born_at = world.now;
  player.birthplace = place;
  player.shield_ends = world.now + spawn_shield;
  claim_place(world, player);
}

void respawn(World& world, Player& player) {
  Gunner& gunner = player.avatar.gunner;
  if (world.sides() != Sides::party) gunner = {.shots_fired = gunner.shots_fired};
  raise_player(world, player, choose_spawn(world, player));
}

Vec footing(const World& world, const Player& player) {
  const Runner& runner = player.avatar.runner;
  return runner.airborne() && !fits(world.grid(), {player_radius}, runner.place) ? runner.shore : runner.place;
}

}  // namespace gridfire
