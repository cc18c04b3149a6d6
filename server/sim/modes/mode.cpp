#include "server/sim/modes/mode.hpp"

#include <fmt/format.h>

#include <bit>

namespace gridfire {
namespace {

std::string_view verdict_of_time(const World& world) {
  return world.status.sudden_death ? "Sudden death decided it" : "Time is up";
}

}  // namespace

void set_objective(World& world, std::string_view text) {
  if (world.status.objective.str() != text) world.status.objective = text;
}

void set_objective(World& world, std::string_view before, int count, std::string_view after) {
  std::array<char, decltype(MatchStatus::objective)::limit> text{};
  const auto end =
      fmt::format_to_n(text.data(), text.size(), "{}{}{}{}", before, count, after, count == 1 ? "" : "s").out;
  set_objective(world, {text.data(), end});
}

void finish_match(World& world, Team winner, std::string_view verdict) {
  if (!world.counts()) return;
  MatchStatus& status = world.status;
  status.phase = Phase::finished;
  status.winner = winner;
  status.deadline.reset();
  status.beacons.clear();
  status.boss_health = 0;
  status.boss.reset();
  set_objective(world, verdict);
  world.announcements.push_back({Milestone::match_finished, status.champion, winner});
}

void score_for(World& world, Team team, std::string_view verdict) {
  if (!world.counts()) return;
  if (world.status.add_score(team, 1) == world.status.score_limit) finish_match(world, team, verdict);
}

void finish_on_team_scores(World& world) {
  const int lead = world.status.score_of(Team::blue) - world.status.score_of(Team::red);
  if (lead == 0) return finish_match(world, Team::none, "Time is up, and it is a draw");
  finish_match(world, lead > 0 ? Team::blue : Team::red, verdict_of_time(world));
}

bool teams_are_tied(const World& world) {
  return world.status.score_of(Team::blue) == world.status.score_of(Team::red);
}

std::optional<EntityId> sole_leader(const World& world) {
  const Player& best = *std::ranges::max_element(world.players, {}, &Player::score);
  if (best.score <= 0 || std::ranges::count(world.players, best.score, &Player::score) > 1) return std::nullopt;
  return world.id_of(best);
}

void finish_on_player_scores(World& world) {
  world.status.champion = sole_leader(world).value_or(nobody);
  finish_match(world, Team::none,
               world.status.champion == nobody ? "Time is up, and it is a draw" : verdict_of_time(world));
}

int doublings_from(int players, const World& world) {
  return static_cast<int>(std::bit_width(static_cast<unsigned>(std::max(world.party_size - 1, 0) / players)));
}

}  // namespace gridfire
