#include "server/sim/state_hash.hpp"

#include <bit>

namespace gridfire {
namespace {

class Fingerprint {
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
  void add(Team team) { add(team == Team::monsters ? 3 : team.number); }
  void add(Item item) {
    add(item.kind == PickupKind::weapon ? index_of(item.weapon) : 7 + static_cast<std::size_t>(item.kind));
  }
  void add(Ticks ticks) { add(ticks.count()); }
  void add(Tick tick) { add(number_of(tick)); }
  void add(const std::optional<Tick>& tick) { add(tick.value_or(Tick::min())); }

  std::uint64_t state_ = 0;
};

void take_player(Fingerprint& print, const Player& player) {
  print.take(player.presence, player.life);
  if (player.presence == Presence::absent) return;
  const auto& [runner, gunner, answered] = player.avatar;
  print.take(player.bot, player.team, player.aim, player.respawn_at, player.score, player.kills, player.deaths,
             player.health, player.carrying, player.heals_at, player.shield_ends, player.revived);
  print.take(runner.place, runner.velocity, runner.hop_wait, runner.shore, gunner.held, gunner.cooldown,
             gunner.shots_fired, answered.fire, answered.hop, answered.choose);
  for (const WeaponSlot slot : gunner.slots) print.take(slot.ammo);
}

}  // namespace

std::uint64_t hash_of(const World& world) {
  Fingerprint print;
  const MatchStatus& status = world.status;
  print.take(world.now, world.random.state, world.next_bullet, world.tally.kills, world.tally.objectives);
  print.take(status.phase, status.deadline, status.score_of(Team::blue), status.score_of(Team::red), status.wave,
             status.enemies_left, status.winner, status.champion);
  for (const Player& player : world.players) take_player(print, player);
  for (const Flag& flag : world.flags) print.take(flag.place, flag.carrier, flag.returns_at);
  for (const Pickup& pickup : world.pickups) print.take(pickup.cell, pickup.item, pickup.present, pickup.due);
  for (const Enemy& enemy : world.enemies) {
    print.take(enemy.place, enemy.velocity, enemy.push, enemy.health, enemy.facing, enemy.target, enemy.kind,
               enemy.alert, enemy.winding, enemy.ready_at);
  }
  for (const Bullet& bullet : world.bullets) {
    print.take(bullet.flight.place, bullet.flight.heading, bullet.flight.ticks_left, bullet.weapon, bullet.team,
               bullet.owner, bullet.lag, bullet.hits);
  }
  return print.value();
}

}  // namespace gridfire
