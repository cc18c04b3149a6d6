#include "server/sim/players.hpp"

#include "common/rules/slide.hpp"
#include "server/sim/bullets.hpp"
#include "server/sim/effects/triggers.hpp"
#include "server/sim/pickups.hpp"
#include "server/sim/spawning.hpp"

namespace gridfire {
namespace {

constexpr Ticks healing_period{3};  ///< For each point of health.

void play(World& world, Player& player, const Input& input) {
  player.aim = input.aim;
  player.lag = static_cast<std::uint8_t>(input.lag.count());
  const Actions actions = act(player.avatar, input, player.in_flight, world.rules, world.grid());
  if (actions.shot || actions.used_ability) player.shield_ends = world.now;
  if (actions.shot) fire(world, world.id_of(player), player.team, *actions.shot, input.lag, actions.tier);
  if (actions.dropped) drop_weapon(world, player, *actions.dropped);
  if (actions.used_ability && world.counts()) ++world.tally.abilities_used[index_of(*player.avatar.build.ability)];
  actions.for_each_moment([&](When when) {
    Occasion occasion = occasion_of(world, player);
    occasion.foreseen = input.lag;
    trigger_build(world, when, occasion);
  });
}

void recover(const World& world, Player& player) {
  const int per_cent = world.sides() == Sides::party || world.is_closed() ? world.rules.recovery : 100;
  if (world.now < player.heals_at || player.health * 100 >= player.most_health() * per_cent) return;
  ++player.health;
  player.heals_at = world.now + healing_period;
}

}  // namespace

void step_players(World& world, std::span<const Input> inputs) {
  for (Player& player : world.players) {
    if (player.presence == Presence::absent) continue;
    const Input& input = inputs[index_of(world.id_of(player))];
    const bool crawls = player.presence == Presence::downed && player.avatar.crawling;
    if (!player.alive() && !crawls) player.avatar.answered = input.presses;
    if (player.alive()) {
      play(world, player, input);
      recover(world, player);
    } else if (player.respawn_at && world.now >= *player.respawn_at && !world.is_closed()) {
      respawn(world, player);
    } else if (crawls) {
      play(world, player, input);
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
  player.avatar.grip = 0;
  player.avatar.restraint = Restraint::none;
  const bool crawled = std::exchange(player.avatar.crawling, false);
  if (crawled && player.avatar.gunner.has(player.held_before_falling))
    player.avatar.gunner.hold(player.held_before_falling);
  player.avatar.build.ability = player.next_ability;
  player.afflictions = {};
  player.health = player.most_health();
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
