#include "server/sim/modes/mode.hpp"

#include <fmt/format.h>

namespace gridfire {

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
  finish_match(world, lead > 0 ? Team::blue : Team::red, "Time is up");
}

}  // namespace gridfire
