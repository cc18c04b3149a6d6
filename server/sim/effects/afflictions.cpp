#include "server/sim/effects/afflictions.hpp"

#include "common/core/overloaded.hpp"
#include "server/sim/bodies.hpp"
#include "server/sim/damage.hpp"
#include "server/sim/effects/triggers.hpp"
#include "server/sim/pickups.hpp"

namespace gridfire {
namespace {

constexpr int beats_between_burns = 5;
static_assert(max_effect_time / beat <= 255);

/// Calls `change` with the player or the enemy, and amends the history frame. Props are not affected.
void affect(World& world, EntityId id, auto change) {
  if (world.is_prop(id)) return;
  if (world.is_player(id)) {
    change(world.player(id));
  } else {
    change(world.enemy(id));
  }
  amend_frame(world, id);
}

/// Does the same, unless the body cannot be hurt.
void afflict(World& world, EntityId id, auto change) {
  if (!world.latest_frame().bodies[index_of(id)].state.is(shielded)) affect(world, id, change);
}

/// A client runs no further ahead of its snapshots than its lag. The limit keeps a slow link from being an advantage.
void hinder_soon(Player& player, Hindrance hindrance) {
  hindrance.wait = std::min(std::chrono::ceil<Ticks>(Lag{player.lag}), most_rewind_on_players) + Ticks{1};
  hinder(player.avatar.runner, hindrance);
}

void prolong(std::uint8_t& beats, Ticks time) { beats = std::max(beats, static_cast<std::uint8_t>(time / beat)); }

int most_health_of(const Player& player) { return player.most_health(); }
int most_health_of(const Enemy& enemy) { return enemy.most_health; }

void step_body(World& world, auto& body, bool pulses) {
  if (pulses) trigger_owner(world, When::pulse, occasion_of(world, body));
  Afflictions& state = body.afflictions;
  if (state.chill_beats > 0) --state.chill_beats;
  if (state.stun_beats > 0) --state.stun_beats;
  if (state.burn_beats == 0) return;
  --state.burn_beats;
  const EntityId id = world.id_of(body);
  const Body* seen = world.latest_frame().find(id);
  if ((world.now - world.first_tick) / beat % beats_between_burns == 0 && seen != nullptr && seen->state.solid()) {
    hurt(world, id,
         {.attacker = state.burnt_by,
          .team = state.burnt_for,
          .weapon = state.burnt_with,
          .damage = state.burn_damage,
          .depth = 1});
  }
  if (state.burn_beats == 0) state.burn_damage = 0;
}

}  // namespace

void burn(World& world, EntityId id, const Attack& cause, int damage, Ticks time) {
  const int heat = std::clamp(raised(damage, cause.power), 0, max_damage);
  afflict(world, id, [&](auto& body) {
    Afflictions& state = body.afflictions;
    prolong(state.burn_beats, time);
    if (heat < state.burn_damage) return;
    state.burn_damage = static_cast<std::int16_t>(heat);
    state.burnt_by = world.is_player(cause.attacker) ? cause.attacker : nobody;
    state.burnt_for = cause.team;
    state.burnt_with = cause.weapon;
  });
}

void chill(World& world, EntityId id, Ticks time) {
  afflict(world, id,
          Overloaded{[&](Player& player) { hinder_soon(player, {.chilled = time}); },
                     [&](Enemy& enemy) { prolong(enemy.afflictions.chill_beats, time); }});
}

void stun(World& world, EntityId id, Ticks time) {
  afflict(world, id,
          Overloaded{[&](Player& player) { hinder_soon(player, {.stunned = time / 3}); },
                     [&](Enemy& enemy) {
                       if (!stands_firm(world, enemy)) prolong(enemy.afflictions.stun_beats, time);
                     }});
}

void drag(World& world, EntityId id, Vec velocity, Ticks time) {
  afflict(world, id,
          Overloaded{[&](Player& player) { hinder_soon(player, {.pull = velocity, .pulled = time}); },
                     [&](Enemy& enemy) {
                       if (stands_firm(world, enemy)) return;
                       enemy.push = velocity;
                       enemy.afflictions.flung_ticks = static_cast<std::uint8_t>(std::min(time, Ticks{255}).count());
                     }});
}

bool heal(World& world, EntityId id, int amount) {
  bool gained = false;
  affect(world, id, [&](auto& body) {
    const int before = std::exchange(body.health, std::clamp(body.health + amount, 1, most_health_of(body)));
    gained = body.health > before;
  });
  return gained;
}

bool add_armour(World& world, EntityId id, int amount) {
  bool gained = false;
  affect(world, id, [&](auto& body) {
    std::int16_t& armour = body.afflictions.armour;
    gained = armour < max_armour && amount > 0;
    if (gained) armour = static_cast<std::int16_t>(std::min(armour + amount, max_armour));
  });
  return gained;
}

bool refund(World& world, EntityId id, int per_cent) {
  return world.is_player(id) && reload(world.player(id).avatar, world.rules, per_cent);
}

bool recharge(World& world, EntityId id, Ticks time) {
  if (!world.is_player(id)) return false;
  Ticks& wait = world.player(id).avatar.gunner.ability_wait;
  return std::exchange(wait, std::max(wait - time, Ticks{0})) > Ticks{0};
}

void step_afflictions(World& world) {
  for_each_on_beat(world, world.players, [&](Player& player) {
    if (player.alive()) step_body(world, player, !player.avatar.build.perks.empty());
  });
  for_each_on_beat(world, world.enemies, [&](Enemy& enemy) {
    if (enemy.alive())
      step_body(world, enemy, enemy.alert && (enemy.rank > 0 || !world.kind_of(enemy).triggers.empty()));
  });
}

}  // namespace gridfire
