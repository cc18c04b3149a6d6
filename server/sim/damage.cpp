#include "server/sim/damage.hpp"

#include "server/sim/bodies.hpp"
#include "server/sim/difficulty.hpp"
#include "server/sim/enemies/population.hpp"
#include "server/sim/pickups.hpp"
#include "server/sim/players.hpp"

namespace gridfire {
namespace {

int harm_of(const World& world, const Blow& blow) {
  const std::int64_t scale = world.settings.damage_scale.raw;
  if (scale <= 0 || blow.damage == 0 || world.status.phase == Phase::finished) return 0;
  const int per_cent = blow.team == Team::monsters ? difficulty_of(world).damage : 100;
  const std::int64_t harm = (scale * blow.damage * per_cent / 100 + Fixed::one / 2) / Fixed::one;
  return static_cast<int>(std::clamp<std::int64_t>(harm, 1, max_damage));
}

void show_death(World& world, EntityId id) {
  const Body& body = world.history.at(world.now)->bodies[index_of(id)];
  world.show(body.spot, BodyDied{body}).team = body.state.team;
  if (world.counts()) ++world.tally.kills;
}

std::optional<int> enemy_kind_of(const World& world, const Blow& blow) {
  if (blow.team != Team::monsters) return std::nullopt;
  return blow.weapon ? world.rules.enemy_with(*blow.weapon) : world.enemy(blow.attacker).kind;
}

void fell(World& world, Player& player, const Blow& blow) {
  const EntityId id = world.id_of(player);
  const EntityId killer = world.is_player(blow.attacker) ? blow.attacker : nobody;
  world.casualties.push_back({.victim = id,
                              .killer = killer,
                              .enemy_kind = enemy_kind_of(world, blow),
                              .weapon = blow.weapon,
                              .lived = world.now - player.born_at,
                              .killer_team = blow.team});
  show_death(world, id);
  const bool goes_down = world.sides() == Sides::party && world.counts();
  player.presence = goes_down ? Presence::downed : Presence::dead;
  player.health = 0;
  player.carrying = false;
  player.revived = {};
  // Nobody waits long while nothing counts.
  const std::optional<Ticks> wait = world.counts() ? world.traits.respawn : ModeTraits{}.respawn;
  if (wait) player.respawn_at = world.now + *wait;
  if (!world.counts()) return;

  ++player.deaths;
  if (killer == nobody) return;
  const bool fair = opposed(blow.team, player.team);
  world.player(killer).kills += fair ? 1 : 0;
  world.player(killer).score += fair ? 1 : -1;
}

void hurt_player(World& world, Player& player, const Blow& blow, int harm) {
  world.tell(world.id_of(player), HitTaken{blow.heading + degrees(180), harm});
  if (harm == 0) return;
  player.health -= harm;
  player.heals_at = world.now + healing_delay;
  shove(player.avatar.runner, direction(blow.heading) * blow.knockback);
  if (player.health <= 0) fell(world, player, blow);
}

void hurt_enemy(World& world, Enemy& enemy, const Blow& blow, int harm) {
  enemy.alert = true;
  if (enemy.target == nobody && world.is_player(blow.attacker)) enemy.target = blow.attacker;
  if (harm == 0) return;
  const EnemyKind& kind = world.kind_of(enemy);
  enemy.health -= harm;
  if (kind.behaviour != Behaviour::boss) enemy.push += direction(blow.heading) * blow.knockback;
  if (enemy.alive()) return;

  show_death(world, world.id_of(enemy));
  bury_enemy(world, enemy);
  if (world.sides() != Sides::party || !world.counts()) return;
  drop_loot(world, enemy);
  if (!world.is_player(blow.attacker)) return;
  ++world.player(blow.attacker).kills;
  world.player(blow.attacker).score += kind.score;
}

}  // namespace

void hurt(World& world, EntityId victim, const Blow& blow) {
  const int harm = harm_of(world, blow);
  bool fatal = false;
  if (world.is_player(victim)) {
    Player& player = world.player(victim);
    if (world.now < player.shield_ends) return;
    hurt_player(world, player, blow, harm);
    fatal = !player.alive();
  } else {
    hurt_enemy(world, world.enemy(victim), blow, harm);
    fatal = !world.enemy(victim).alive();
  }
  if (world.is_player(blow.attacker)) world.tell(blow.attacker, HitLanded{victim, blow.shot_number, fatal});
  amend_frame(world, victim);
}

}  // namespace gridfire
