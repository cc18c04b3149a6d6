#include "server/sim/state_hash.hpp"

#include <bit>

namespace gridfire {
namespace {

class StateHasher {
 public:
  template <class... Values>
  void take(const Values&... values) {
    (add(values), ...);
  }
  [[nodiscard]] std::uint64_t value() const { return scramble(state_); }

 private:
  template <class Number>
    requires std::is_integral_v<Number> || std::is_enum_v<Number>
  void add(Number number) {
    state_ = std::rotl(state_, 23) * 0x9e3779b97f4a7c15 + static_cast<std::uint64_t>(number);
  }
  void add(Vec vector) { take(vector.x.raw, vector.y.raw); }
  void add(Cell cell) { take(cell.x, cell.y); }
  void add(Angle angle) { add(angle.raw); }
  void add(Team team) { add(team.number); }
  void add(Item item) { take(item.kind, item.weapon, item.tier, item.perk); }
  void add(const Inventory& slots) {
    for (const WeaponSlot slot : slots) take(slot.weapon, slot.ammo, slot.tier);
  }
  void add(const Afflictions& state) {
    take(state.burn_beats, state.chill_beats, state.stun_beats, state.flung_ticks, state.armour, state.burn_damage);
  }
  void add(Ticks ticks) { add(ticks.count()); }
  void add(Tick tick) { add(number_of(tick)); }
  void add(const std::optional<Tick>& tick) { add(tick.value_or(Tick::min())); }

  std::uint64_t state_ = 0;
};

void take_player(StateHasher& hasher, const Player& player) {
  hasher.take(player.presence, player.life);
  if (player.presence == Presence::absent) return;
  const auto& [runner, gunner, answered, grip, crawling, build, restraint] = player.avatar;
  hasher.take(player.bot, player.team, player.aim, player.respawn_at, player.score, player.kills, player.deaths,
              player.health, player.carrying, player.heals_at, player.shield_ends, player.revived);
  hasher.take(runner.place, runner.velocity, runner.hop_wait, runner.shore, runner.flung, runner.chilled,
              runner.stunned);
  hasher.take(runner.coming.wait, grip, crawling, player.afflictions, build.ability.value_or(AbilityId{}),
              player.offer.has_value());
  hasher.take(restraint, player.squad, player.placing);
  for (const PerkId perk : build.perks) hasher.take(perk);
  const auto take_field = [&](const auto& field, int) { hasher.take(field); };
  for_each_field(gunner, take_field);
  for_each_counter(answered, take_field);
}

}  // namespace

std::uint64_t hash_of(const World& world) {
  StateHasher hasher;
  const MatchStatus& status = world.status;
  hasher.take(world.now, world.random.state, world.next_bullet, world.tally.kills, world.tally.objectives);
  hasher.take(status.phase, status.deadline, status.wave, status.enemies_left, status.winner, status.champion);
  for (const int score : status.scores) hasher.take(score);
  for (const Player& player : world.players) take_player(hasher, player);
  for (const Flag& flag : world.flags) hasher.take(flag.place, flag.carrier, flag.returns_at);
  for (const Pickup& pickup : world.pickups) hasher.take(pickup.cell, pickup.item, pickup.present, pickup.due);
  for (const Enemy& enemy : world.enemies) {
    hasher.take(enemy.place, enemy.velocity, enemy.push, enemy.health, enemy.facing, enemy.target, enemy.kind,
                enemy.alert, enemy.stage, enemy.move, enemy.rank, enemy.ready_at, enemy.afflictions);
  }
  for (const Prop& prop : world.props) hasher.take(prop.place, prop.kind, prop.health, prop.present, prop.ends_at);
  if (world.grid().has_things()) hasher.take(world.things.terrain.hash(), world.things.wear.size());
  hasher.take(world.pending_effects.size(), world.perk_rounds, world.loot_tier);
  for (const Bullet& bullet : world.bullets) {
    hasher.take(bullet.flight.place, bullet.flight.heading, bullet.flight.ticks_left, bullet.weapon, bullet.cause.team,
                bullet.cause.attacker, bullet.lag, bullet.hits);
  }
  return hasher.value();
}

}  // namespace gridfire
