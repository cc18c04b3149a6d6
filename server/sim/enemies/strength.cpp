#include "server/sim/enemies/strength.hpp"

#include "server/sim/difficulty.hpp"
#include "server/sim/effects/triggers.hpp"
#include "server/sim/enemies/moves.hpp"

namespace gridfire {
namespace {

constexpr std::int64_t most_grown_health = 100'000'000;
/// A party that is larger than this meets more enemies, but no stronger ones, bosses apart.
constexpr int largest_felt_party = 8;
constexpr int most_elite_chance = 30;
constexpr Ticks regeneration_delay = 2s;

int extra_players(const World& world) { return std::max(world.party_size - 1, 0); }

/// Friends revive each other and their builds add up, so a party's edge over one player grows as a run goes on.
std::int64_t party_edge(const World& world) {
  const int others = world.sides() == Sides::party ? std::min(extra_players(world), largest_felt_party - 1) : 0;
  const int weight = world.traits.favours_parties && others > 0 ? 3 * others + 2 : others;
  return std::int64_t{weight} * (world.stage + 1);
}

const BossPhase* phase_of(const World& world, const Enemy& enemy) {
  const EnemyKind& kind = world.kind_of(enemy);
  return kind.boss && enemy.rank > 0 ? &kind.phases[enemy.rank - 1U] : nullptr;
}

void scale_health(Enemy& enemy, std::int64_t per_cent) {
  for (int* health : {&enemy.health, &enemy.most_health}) {
    *health = static_cast<int>(std::clamp<std::int64_t>(*health * per_cent / 100, 1, most_grown_health));
  }
}

void pose(World& world, Enemy& boss, Ticks time) {
  if (time == Ticks{0}) return;
  break_off(world, boss);
  boss.stage = MoveStage::posing;
  boss.ready_at = world.now + time;
  boss.velocity = {};
}

void change_phase(World& world, Enemy& boss) {
  const EnemyKind& kind = world.kind_of(boss);
  if (boss.rank == kind.phases.size()) return;
  if (std::int64_t{boss.health} * 100 >= std::int64_t{boss.most_health} * kind.phases[boss.rank].below) return;
  ++boss.rank;
  trigger(world, kind.triggers, When::phase, occasion_of(world, boss));
  pose(world, boss, kind.entrance / 2);
  if (kind.entrance > Ticks{0}) world.announce(Milestone::boss_enraged);
}

}  // namespace

const Elite* elite_of(const World& world, const Enemy& enemy) {
  return enemy.rank == 0 || world.kind_of(enemy).boss ? nullptr : &world.rules.elites[enemy.rank - 1U];
}

bool make_elite(World& world, Enemy& enemy) {
  if (world.kind_of(enemy).boss || world.rules.elites.empty()) return false;
  if (enemy.rank != 0) return true;
  enemy.rank = static_cast<std::uint8_t>(1 + world.random.below(static_cast<int>(world.rules.elites.size())));
  scale_health(enemy, elite_of(world, enemy)->health);
  return true;
}

void roll_elite(World& world, Enemy& enemy) {
  const EnemyKind& kind = world.kind_of(enemy);
  const int chance =
      std::min(world.stage * world.rules.escalation.elite_growth, most_elite_chance) + difficulty_of(world).elites;
  if (chance == 0) return;
  // The chance is shared out over a group, so that a swarm is no sure source of drops.
  if (world.random.below(50 * std::max(kind.group, 2)) < chance) make_elite(world, enemy);
}

void grow(World& world, Enemy& enemy) {
  if (std::exchange(enemy.roused, true)) return;
  const EnemyKind& kind = world.kind_of(enemy);
  const Escalation& escalation = world.rules.escalation;
  trigger(world, kind.triggers, When::begin, occasion_of(world, enemy));
  if (enemy.is_foe()) scale_health(enemy, 100 + std::int64_t{world.stage} * escalation.health_growth);
  if (kind.boss) {
    scale_health(enemy, 100 + extra_players(world) * escalation.party_boss_health);
    enemy.born_at = world.now;
    pose(world, enemy, kind.entrance);
    if (!enemy.is_foe()) return;
    world.status.boss = enemy.kind;
    world.announce(Milestone::boss_arrived);
  } else if (enemy.is_foe()) {
    scale_health(enemy, 100 + party_edge(world) * escalation.party_health);
  }
}

int enemy_damage(const World& world) {
  const Escalation& escalation = world.rules.escalation;
  const std::int64_t growth =
      100 + std::int64_t{world.stage} * escalation.damage_growth + party_edge(world) * escalation.party_damage;
  return static_cast<int>(
      std::min<std::int64_t>(growth * difficulty_of(world).damage / 100, std::int64_t{100} * max_damage));
}

Fixed speed_of(const World& world, const Enemy& enemy) {
  const Fixed usual = world.kind_of(enemy).speed;
  if (enemy.rank == 0) return usual;
  const Elite* elite = elite_of(world, enemy);
  return std::min(usual * (elite != nullptr ? elite->speed : phase_of(world, enemy)->speed) / 100, max_rush_speed);
}

Ticks rest_of(const World& world, const Enemy& enemy, Ticks usual) {
  const Elite* elite = elite_of(world, enemy);
  const int own = enemy.rank == 0 ? 100 : elite != nullptr ? elite->rest : phase_of(world, enemy)->rest;
  return usual * own * difficulty_of(world).rest / 10'000;
}

void restore_health(Enemy& enemy, int per_cent) {
  const std::int64_t gain = (std::int64_t{enemy.most_health} * per_cent + 99) / 100;
  enemy.health = static_cast<int>(std::min<std::int64_t>(enemy.health + gain, enemy.most_health));
}

void regenerate(const World& world, Enemy& enemy) {
  const Elite* elite = elite_of(world, enemy);
  if (elite == nullptr || world.now < enemy.hurt_at + regeneration_delay) return;
  if ((world.now - enemy.hurt_at) % Ticks{1s} < thinking_period) restore_health(enemy, elite->regeneration);
}

bool deflects(const World& world, const Enemy& enemy, const Attack& attack) {
  if (enemy.stage == MoveStage::posing) return true;
  if (enemy.stage == MoveStage::holding && attack.attacker == enemy.target) return true;
  if (!attack.direct || enemy.stunned()) return false;
  return world.kind_of(enemy).shield_covers(attack.heading + degrees(180) - enemy.facing);
}

int paced_damage(World& world, const Enemy& boss, int damage) {
  constexpr std::int64_t whole = 10'000;
  constexpr std::int64_t most_lead = whole / 8;
  const EnemyKind& kind = world.kind_of(boss);
  const std::int64_t lost = whole - boss.health * whole / boss.most_health;
  const Ticks fought = world.now - boss.born_at;
  if (kind.least_fight == Ticks{0} && kind.most_fight == Ticks{0}) return damage;
  std::int64_t share = whole;
  if (kind.least_fight > Ticks{0}) {
    const std::int64_t lead = lost - fought * (whole - most_lead) / kind.least_fight;
    share = std::clamp<std::int64_t>(whole - lead * whole / most_lead, 0, whole);
  }
  if (kind.most_fight > Ticks{0} && share == whole) {
    const std::int64_t lag = fought * (whole + 2 * most_lead) / kind.most_fight - lost;
    const std::int64_t lateness = std::clamp<std::int64_t>(lag * whole / most_lead, 0, 6 * whole);
    share += lateness * lateness / whole;
  }
  // The dice round it, so that small hits are neither lost nor favoured.
  return static_cast<int>((damage * share + world.random.below(whole)) / whole);
}

void flinch(World& world, Enemy& enemy, const Attack& attack) {
  enemy.hurt_at = world.now;
  if (enemy.stage == MoveStage::holding) break_off(world, enemy);
  if (world.kind_of(enemy).boss) change_phase(world, enemy);
  if (stands_firm(world, enemy) || enemy.stage == MoveStage::rushing) return;
  const Elite* elite = elite_of(world, enemy);
  enemy.push += direction(attack.heading) * (attack.knockback * (elite != nullptr ? elite->knockback : 100) / 100);
}

}  // namespace gridfire
