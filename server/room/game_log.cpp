#include "server/room/game_log.hpp"

#include <numeric>
#include <utility>

namespace gridfire {
namespace {

double in_seconds(Ticks time) { return std::chrono::duration<double>(time).count(); }

void add_by_name(std::map<std::string, std::int64_t>& totals, const auto& counts, const auto& things) {
  for (std::size_t i = 0; i < things.size(); ++i) {
    if (counts[i] > 0) totals[std::string(things[i].name.str())] += counts[i];
  }
}

void add_tally(SimulationReport& report, const World& world) {
  add_by_name(report.damage_by_weapon, world.tally.damage_by_weapon, world.rules.weapons);
  add_by_name(report.enemies_killed, world.tally.enemies_killed, world.rules.enemies);
  add_by_name(report.perks_taken, world.tally.perks_taken, world.rules.perks);
  add_by_name(report.abilities_used, world.tally.abilities_used, world.rules.abilities);
  report.props_broken += world.tally.things_broken;
}

std::int64_t damage_dealt(const World& world) {
  return std::reduce(world.tally.damage_by_weapon.begin(), world.tally.damage_by_weapon.end());
}

std::map<std::string, std::int64_t> perks_held(const World& world) {
  std::map<std::string, std::int64_t> held;
  for (const Player& player : world.players) {
    for (const PerkId perk : player.avatar.build.perks) ++held[std::string(world.rules.perk(perk).name.str())];
  }
  return held;
}

}  // namespace

void GameLog::time_wave(const World& world) {
  for (const Announcement& announcement : world.announcements) {
    if (announcement.what == Milestone::wave_started) {
      wave_began_ = world.now;
      damage_before_wave_ = damage_dealt(world);
    } else if (announcement.what == Milestone::wave_cleared) {
      const double seconds = in_seconds(std::max(world.now - wave_began_, Ticks{1}));
      game_.damage_rates.push_back(static_cast<double>(damage_dealt(world) - damage_before_wave_) / seconds);
    } else if (announcement.what == Milestone::boss_arrived && !boss_came_) {
      boss_came_ = world.now;
      if (!game_.perks_at_first_boss) game_.perks_at_first_boss = perks_held(world);
    }
  }
  if (!boss_came_ || world.status.boss) return;
  if (world.status.winner != Team::monsters) game_.boss_seconds.push_back(in_seconds(world.now - *boss_came_));
  boss_came_.reset();
}

void GameLog::end_match(const Match& match) {
  const World& world = match.world();
  add_tally(totals_, world);
  add_by_name(game_.damage_by_weapon, world.tally.damage_by_weapon, world.rules.weapons);
  game_.seconds += in_seconds(world.now - world.began_at);
  wiped_ = wiped_ || world.status.winner == Team::monsters;
  if (match.next_level() && !(wiped_ && wipe_ends_game_)) return;

  if (world.sides() == Sides::party) game_.won = !wiped_;
  if (world.settings.mode == ModeKind::horde) game_.wave = world.status.wave;
  totals_.games.push_back(std::exchange(game_, {}));
  wiped_ = false;
}

void GameLog::watch(const Match& match) {
  if (match_over_) return;
  time_wave(match.world());
  match_over_ = match.status().phase == Phase::finished;
  if (match_over_) end_match(match);
}

void GameLog::write_to(SimulationReport& report, const World& world) const {
  report.games = totals_.games;
  report.damage_by_weapon = totals_.damage_by_weapon;
  report.enemies_killed = totals_.enemies_killed;
  report.perks_taken = totals_.perks_taken;
  report.abilities_used = totals_.abilities_used;
  report.props_broken = totals_.props_broken;
  if (!match_over_) add_tally(report, world);
}

}  // namespace gridfire
