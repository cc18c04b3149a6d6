#include "server/sim/effects/triggers.hpp"

#include "server/sim/bodies.hpp"
#include "server/sim/enemies/strength.hpp"

namespace gridfire {
namespace {

bool has_friend_near(World& world, const Occasion& occasion) {
  const auto is_friend = [&](const Player& other) {
    return world.id_of(other) != occasion.cause.attacker && !opposed(other.team, occasion.cause.team) &&
           within(other.place(), occasion.place, friend_reach);
  };
  return nearest_player(world, occasion.place, {friend_reach, friend_reach}, is_friend) != nullptr;
}

bool holds(World& world, Condition condition, const Occasion& occasion, BodyState target) {
  switch (condition) {
    case Condition::missed:
      return occasion.target == nobody;
    case Condition::burning:
      return target.is(burning);
    case Condition::chilled:
      return target.is(chilled);
    case Condition::near_friend:
      return has_friend_near(world, occasion);
    case Condition::always:
      break;
  }
  return true;
}

void consider(World& world, const Trigger& trigger, Occasion occasion) {
  if (occasion.cause.depth >= max_chain || world.pending_effects.size() >= max_pending_effects) return;
  const bool repeats = trigger.when == When::pulse || trigger.when == When::stand;
  if (repeats && (world.now - world.first_tick) / beat % trigger.beats != 0) return;
  const Body* body = occasion.target != nobody ? world.latest_frame().find(occasion.target) : nullptr;
  const BodyState target = body != nullptr ? body->state : BodyState{};
  if (!holds(world, trigger.only_if, occasion, target)) return;
  if (trigger.chance < 100 && !world.random.percent(trigger.chance)) return;

  if (!trigger.is_foreseeable()) occasion.foreseen.reset();
  ++occasion.cause.depth;
  occasion.cause.direct = false;
  world.pending_effects.push_back({trigger.effect, occasion, target.life, trigger.when == When::pulse});
}

}  // namespace

void trigger(World& world, const Triggers& triggers, When when, const Occasion& occasion) {
  for_each_trigger(triggers, when, [&](const Trigger& one) { consider(world, one, occasion); });
}

void trigger_build(World& world, When when, const Occasion& occasion) {
  if (!world.is_player(occasion.cause.attacker)) return;
  const Build& build = world.player(occasion.cause.attacker).avatar.build;
  for_each_trigger(build, world.rules, when, [&](const Trigger& one) { consider(world, one, occasion); });
}

void trigger_owner(World& world, When when, const Occasion& occasion) {
  if (!occasion.cause.enemy_kind) return trigger_build(world, when, occasion);
  trigger(world, world.rules.enemies[*occasion.cause.enemy_kind].triggers, when, occasion);
  // Only at these moments is the owner sure to be the enemy that is in its slot.
  if (when != When::hurt && when != When::broken && when != When::pulse) return;
  if (const Elite* elite = elite_of(world, world.enemy(occasion.cause.attacker)))
    trigger(world, elite->triggers, when, occasion);
}

Occasion occasion_of(const World& world, const Player& player) {
  return {.cause = {.attacker = world.id_of(player),
                    .team = player.team,
                    .heading = player.aim,
                    .power = player.avatar.build.stats[Stat::damage]},
          .place = player.place()};
}

Occasion occasion_of(const World& world, const Enemy& enemy) {
  return {.cause = {.attacker = world.id_of(enemy),
                    .team = Team::monsters,
                    .heading = enemy.facing,
                    .enemy_kind = enemy.kind},
          .place = enemy.place};
}

Occasion occasion_of(const World& world, EntityId player_or_enemy) {
  return world.is_player(player_or_enemy) ? occasion_of(world, world.player(player_or_enemy))
                                          : occasion_of(world, world.enemy(player_or_enemy));
}

}  // namespace gridfire
