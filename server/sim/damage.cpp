#include "server/sim/damage.hpp"

#include "server/sim/bodies.hpp"
#include "server/sim/difficulty.hpp"
#include "server/sim/enemies/population.hpp"
#include "server/sim/pickups.hpp"
#include "server/sim/players.hpp"

namespace gridfire {
namespace {

int scaled_damage(const World& world, const Attack& attack) {
  const std::int64_t scale = world.settings.damage_scale.raw;
  if (scale <= 0 || attack.damage == 0 || world.status.phase == Phase::finished) return 0;
  const int per_cent = attack.team == Team::monsters ? difficulty_of(world).damage : 100;
  const std::int64_t damage = (scale * attack.damage * per_cent / 100 + Fixed::one / 2) / Fixed::one;
  return static_cast<int>(std::clamp<std::int64_t>(damage, 1, max_damage));
}

void report_death(World& world, EntityId id) {
  const Body& body = world.history.at(world.now)->bodies[index_of(id)];
  world.broadcast_event(body.spot, BodyDied{body}).team = body.state.team;
  if (world.counts()) ++world.tally.kills;
}

std::optional<int> enemy_kind_of(const World& world, const Attack& attack) {
  if (attack.team != Team::monsters) return std::nullopt;
  return attack.weapon ? world.rules.enemy_with(*attack.weapon) : world.enemy(attack.attacker).kind;
}

void kill_player(World& world, Player& player, const Attack& attack) {
  const EntityId id = world.id_of(player);
  const EntityId killer = world.is_player(attack.attacker) ? attack.attacker : nobody;
  world.casualties.push_back({.victim = id,
                              .killer = killer,
                              .enemy_kind = enemy_kind_of(world, attack),
                              .weapon = attack.weapon,
                              .lived = world.now - player.born_at,
                              .killer_team = attack.team});
  report_death(world, id);
  const bool goes_down = world.sides() == Sides::party && world.counts();
  player.presence = goes_down ? Presence::downed : Presence::dead;
  player.health = 0;
  player.carrying = false;
  player.revived = {};
  // Outside `Phase::playing`, every mode uses the default respawn time.
  const std::optional<Ticks> wait = world.counts() ? world.traits.respawn : ModeTraits{}.respawn;
  if (wait) player.respawn_at = world.now + *wait;
  if (!world.counts()) return;

  ++player.deaths;
  if (killer == nobody) return;
  const bool fair = opposed(attack.team, player.team);
  world.player(killer).kills += fair ? 1 : 0;
  world.player(killer).score += fair ? 1 : -1;
}

void hurt_player(World& world, Player& player, const Attack& attack, int damage) {
  world.send_event(world.id_of(player), HitTaken{attack.heading + degrees(180), damage});
  if (damage == 0) return;
  player.health -= damage;
  player.heals_at = world.now + healing_delay;
  shove(player.avatar.runner, direction(attack.heading) * attack.knockback);
  if (player.health <= 0) kill_player(world, player, attack);
}

void hurt_enemy(World& world, Enemy& enemy, const Attack& attack, int damage) {
  enemy.alert = true;
  if (enemy.target == nobody && world.is_player(attack.attacker)) enemy.target = attack.attacker;
  if (damage == 0) return;
  const EnemyKind& kind = world.kind_of(enemy);
  enemy.health -= damage;
  if (kind.behaviour != Behaviour::boss) enemy.push += direction(attack.heading) * attack.knockback;
  if (enemy.alive()) return;

  report_death(world, world.id_of(enemy));
  bury_enemy(world, enemy);
  if (world.sides() != Sides::party || !world.counts()) return;
  drop_loot(world, enemy);
  if (!world.is_player(attack.attacker)) return;
  ++world.player(attack.attacker).kills;
  world.player(attack.attacker).score += kind.score;
}

}  // namespace

void hurt(World& world, EntityId victim, const Attack& attack) {
  const int damage = scaled_damage(world, attack);
  bool fatal = false;
  if (world.is_player(victim)) {
    Player& player = world.player(victim);
    if (world.now < player.shield_ends) return;
    hurt_player(world, player, attack, damage);
    fatal = !player.alive();
  } else {
    hurt_enemy(world, world.enemy(victim), attack, damage);
    fatal = !world.enemy(victim).alive();
  }
  if (world.is_player(attack.attacker)) world.send_event(attack.attacker, HitLanded{victim, attack.shot_number, fatal});
  amend_frame(world, victim);
}

}  // namespace gridfire
