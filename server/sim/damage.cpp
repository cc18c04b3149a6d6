#include "server/sim/damage.hpp"

#include "server/sim/bodies.hpp"
#include "server/sim/difficulty.hpp"
#include "server/sim/effects/props.hpp"
#include "server/sim/effects/triggers.hpp"
#include "server/sim/enemies/population.hpp"
#include "server/sim/enemies/strength.hpp"
#include "server/sim/pickups.hpp"
#include "server/sim/players.hpp"
#include "server/sim/squads.hpp"
#include "server/sim/things/contacts.hpp"
#include "server/sim/things/things.hpp"

namespace gridfire {
namespace {

int scaled_damage(const World& world, const Attack& attack) {
  const std::int64_t scale = world.settings.damage_scale.raw;
  if (scale <= 0 || attack.damage <= 0 || world.status.phase == Phase::finished) return 0;
  const int per_cent = attack.team == Team::monsters ? enemy_damage(world) : 100;
  const std::int64_t damage =
      (scale * raised(attack.damage, attack.power) * per_cent / 100 + Fixed::one / 2) / Fixed::one;
  return static_cast<int>(std::clamp<std::int64_t>(damage, 1, max_damage));
}

/// The per cent of a hit that a player loses. In co-op the difficulty counts for barrels and lava too.
int share_taken(const World& world, const Attack& attack) {
  const bool is_hazard = attack.thing != ThingId::none && attack.team != Team::monsters;
  return is_hazard && world.sides() == Sides::party ? difficulty_of(world).damage : world.traits.damage_taken;
}

/// An event holds at most `max_damage`. A tired boss, or a player who meets a hazard on hard, can lose more.
int damage_shown(int damage) { return std::min(damage, max_damage); }

void show_death(World& world, EntityId id) {
  const Body& body = world.history.at(world.now)->bodies[index_of(id)];
  world.broadcast_event(body.spot, BodyDied{body}).team = body.state.team;
}

void report_death(World& world, EntityId id) {
  show_death(world, id);
  if (world.counts()) ++world.tally.kills;
}

std::optional<int> enemy_kind_of(const World& world, const Attack& attack) {
  if (attack.team != Team::monsters) return std::nullopt;
  if (attack.enemy_kind) return *attack.enemy_kind;
  if (attack.weapon) return world.rules.enemy_with(*attack.weapon);
  return attack.attacker != nobody ? std::optional<int>(world.enemy(attack.attacker).kind) : std::nullopt;
}

void kill_player(World& world, Player& player, const Attack& attack) {
  const EntityId id = world.id_of(player);
  const EntityId killer = world.is_player(attack.attacker) ? attack.attacker : nobody;
  world.casualties.push_back({.victim = id,
                              .killer = killer,
                              .enemy_kind = enemy_kind_of(world, attack),
                              .weapon = attack.weapon,
                              .lived = world.now - player.born_at,
                              .killer_team = attack.team,
                              .thing = attack.thing});
  report_death(world, id);
  const bool goes_down = world.counts() && (world.sides() == Sides::party || has_living_mate(world, player));
  player.felled_by = killer;
  player.presence = goes_down ? Presence::downed : Presence::dead;
  player.health = 0;
  player.carrying = false;
  player.revived = {};
  player.afflictions = {};
  player.avatar.grip = 0;
  player.avatar.crawling = goes_down && world.rules.crawling;
  if (goes_down && world.sides() == Sides::squads) player.avatar.restraint = Restraint::unarmed;
  player.held_before_falling = player.avatar.gunner.held;
  if (player.avatar.crawling) player.avatar.gunner.hold(0);
  // Outside `Phase::playing`, every mode uses the default respawn time.
  const std::optional<Ticks> wait = world.counts() ? world.traits.respawn : ModeTraits{}.respawn;
  if (wait) player.respawn_at = world.now + *wait;
  if (!world.counts()) return;

  ++player.deaths;
  if (killer == nobody) return;
  const bool fair = killer != id && opposed(attack.team, player.team);
  world.player(killer).kills += fair ? 1 : 0;
  world.player(killer).score += fair ? 1 : -1;
}

void count_damage(World& world, const Attack& attack, int damage) {
  if (attack.weapon && attack.team != Team::monsters && world.counts()) {
    world.tally.damage_by_weapon[index_of(*attack.weapon)] += damage;
  }
}

/// Takes the damage off the armour first, and returns how much health and armour were lost.
int wound(int& health, Afflictions& afflictions, int damage) {
  const int absorbed = std::min<int>(afflictions.armour, damage);
  afflictions.armour = static_cast<std::int16_t>(afflictions.armour - absorbed);
  const int lost = std::min(health, damage - absorbed);
  health -= lost;
  return absorbed + lost;
}

void hurt_player(World& world, Player& player, const Attack& attack, int damage) {
  world.send_event(world.id_of(player), HitTaken{attack.heading + degrees(180), damage_shown(damage)});
  if (damage == 0) return;
  count_damage(world, attack, wound(player.health, player.afflictions, damage));
  player.heals_at = world.now + healing_delay;
  if (world.is_player(attack.attacker)) player.hit_at = world.now;
  player.shows_until = world.now + bush_rustle;
  shove(player.avatar.runner, direction(attack.heading) * attack.knockback);
  if (player.health <= 0) kill_player(world, player, attack);
}

void alarm(World& world, Enemy& enemy, const Attack& attack) {
  enemy.alert = true;
  if (world.is_player(attack.attacker)) enemy.hurt_by = attack.attacker;
  if (enemy.target == nobody && world.is_player(attack.attacker)) enemy.target = attack.attacker;
  grow(world, enemy);
}

void hurt_enemy(World& world, Enemy& enemy, const Attack& attack, int damage) {
  if (damage == 0) return;
  const EnemyKind& kind = world.kind_of(enemy);
  count_damage(world, attack, wound(enemy.health, enemy.afflictions, damage));
  if (enemy.alive()) return flinch(world, enemy, attack);

  report_death(world, world.id_of(enemy));
  if (world.counts()) ++world.tally.enemies_killed[enemy.kind];
  bury_enemy(world, enemy);
  if (world.sides() != Sides::party || !world.counts()) return;
  drop_loot(world, enemy);
  if (!world.is_player(attack.attacker)) return;
  ++world.player(attack.attacker).kills;
  world.player(attack.attacker).score += kind.score;
}

/// Tells the triggers of both sides what has happened to a player or an enemy.
void raise_triggers(World& world, EntityId victim, const Attack& attack, bool fatal) {
  Occasion suffered = occasion_of(world, victim);
  suffered.target = attack.attacker;
  suffered.cause.damage = attack.damage;
  // A body breaks only once, so what follows from that may begin a chain of its own.
  suffered.cause.depth = fatal ? 0 : attack.depth;
  trigger_owner(world, fatal ? When::broken : When::hurt, suffered);
  if (!fatal) return;
  const Occasion kill{.cause = attack, .place = suffered.place, .target = victim};
  if (attack.weapon) trigger(world, world.rules.weapon(*attack.weapon).triggers, When::kill, kill);
  trigger_owner(world, When::kill, kill);
}

}  // namespace

void hurt(World& world, EntityId victim, const Attack& attack) {
  int damage = scaled_damage(world, attack);
  bool fatal = false;
  bool blocked = false;
  if (world.is_prop(victim)) {
    Prop& prop = world.prop(victim);
    hurt_prop(world, prop, damage);
    if (!prop.present) world.broadcast_event(spot_of(prop.place), BodyDied{*world.latest_frame().find(victim)});
    return amend_frame(world, victim);
  }
  if (world.is_player(victim)) {
    Player& player = world.player(victim);
    if (world.now < player.shield_ends || !player.alive()) return;
    damage = (damage * share_taken(world, attack) + 99) / 100;
    hurt_player(world, player, attack, damage);
    fatal = !player.alive();
  } else {
    Enemy& enemy = world.enemy(victim);
    if (!enemy.alive()) return;
    alarm(world, enemy, attack);
    blocked = deflects(world, enemy, attack);
    damage = blocked ? 0 : paced_damage(world, enemy, damage);
    hurt_enemy(world, enemy, attack, damage);
    fatal = !enemy.alive();
  }
  if (world.is_player(attack.attacker)) {
    world.send_event(attack.attacker, HitLanded{victim, attack.shot_number, fatal, damage_shown(damage), blocked});
  }
  if (damage > 0) raise_triggers(world, victim, attack, fatal);
  amend_frame(world, victim);
}

void destroy(World& world, Enemy& enemy) {
  const Occasion end = occasion_of(world, enemy);
  show_death(world, end.cause.attacker);
  bury_enemy(world, enemy);
  trigger_owner(world, When::broken, end);
  amend_frame(world, end.cause.attacker);
}

void swallow(World& world, Enemy& enemy, Cell pit) {
  const Attack fall = occasion_of(world, pit, enemy.hurt_by).cause;
  const EntityId id = world.id_of(enemy);
  const int damage = enemy.health + enemy.afflictions.armour;
  hurt_enemy(world, enemy, fall, damage);
  if (fall.attacker != nobody) world.send_event(fall.attacker, HitLanded{id, 0, true, damage_shown(damage)});
  amend_frame(world, id);
}

Attack in_blast(Attack attack, Fixed blast_radius, Vec way, Fixed radius) {
  const Fixed gap = std::clamp(length(way) - radius, Fixed{}, blast_radius);
  const Fixed force = tiles(1) - gap / blast_radius * tiles(3, 4);
  attack.damage = (force * std::clamp(attack.damage, 0, max_damage)).floor();
  attack.heading = angle_of(way);
  attack.knockback = attack.knockback * force;
  attack.direct = false;
  return attack;
}

bool stands_firm(const World& world, const Enemy& enemy) {
  return world.kind_of(enemy).boss || world.kind_of(enemy).rooted;
}

}  // namespace gridfire
