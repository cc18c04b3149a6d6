#include "server/room/lobby/evening.hpp"

#include <algorithm>

namespace gridfire {
namespace {

/// The best scores get these points, and everyone else who played gets the last.
constexpr std::array points_by_place{5, 4, 3, 2, 1};
constexpr int points_for_winning = 5;
constexpr std::size_t leaders_shown = decltype(MatchSummary::points)::limit - 1;

/// The lower is the better.
std::pair<int, int> standing_of(const Seat& seat, const World& world) {
  return {world.player(seat.id).placing, -totals_of(seat, world).score};
}

}  // namespace

GameTotals totals_of(const Seat& seat, const World& world) {
  const Player& player = world.player(seat.id);
  GameTotals totals = seat.earlier;
  totals.score += player.score;
  totals.kills += player.kills;
  totals.deaths += player.deaths;
  totals.longest_streak = std::max(totals.longest_streak, totals.kills - totals.kills_at_death);
  return totals;
}

void Evening::resume(const CampaignProgress& saved) {
  length_ = std::chrono::seconds(std::clamp<std::int64_t>(saved.seconds, 0, 1000h / 1s));
  kills_ = std::max<std::int64_t>(saved.kills, 0);
  maps_ = static_cast<int>(saved.visited.size());
}

void Evening::observe_step(const World& world) {
  if (summary_) return;
  for (const Casualty& casualty : world.casualties) {
    Seat& seat = roster_[casualty.victim];
    const GameTotals totals = totals_of(seat, world);
    seat.earlier.longest_streak = totals.longest_streak;
    seat.earlier.kills_at_death = totals.kills;
  }
  for (const Announcement& news : world.announcements) {
    if (!world.is_player(news.who)) continue;
    GameTotals& totals = roster_[news.who].earlier;
    totals.captures += news.what == Milestone::flag_captured ? 1 : 0;
    totals.returns += news.what == Milestone::flag_returned ? 1 : 0;
    totals.revived += news.what == Milestone::revived ? 1 : 0;
  }
}

void Evening::leave_match(const World& world, bool goes_on) {
  for (Seat& seat : roster_) seat.earlier = goes_on ? totals_of(seat, world) : GameTotals{};
  length_ = goes_on ? length_ + (world.now - world.began_at) : Ticks{};
  kills_ = goes_on ? kills_ + world.tally.kills : 0;
  maps_ = goes_on ? maps_ + (world.status.winner == Team::blue ? 1 : 0) : 0;
  if (summary_ && summary_->ends_playlist) reset_points();
  summary_.reset();
}

void Evening::reset_points() {
  games_ = 0;
  for (Seat& seat : roster_) seat.points = 0;
}

void Evening::give_points(const World& world, std::span<Seat* const> players) {
  std::vector<int> gained(roster_.size());
  std::size_t place = 0;
  for (std::size_t i = 0; i < players.size(); ++i) {
    Seat& seat = *players[i];
    if (standing_of(seat, world) != standing_of(*players[place], world)) place = i;
    const Team team = world.player(seat.id).team;
    const bool won = seat.id == world.status.champion || (team != Team::none && team == world.status.winner);
    gained[index_of(seat.id)] =
        points_by_place[std::min(place, points_by_place.size() - 1)] + (won ? points_for_winning : 0);
    seat.points += gained[index_of(seat.id)];
  }

  points_.clear();
  for (const Seat& seat : roster_) {
    if (seat.is_person() && seat.points > 0)
      points_.push_back({seat.id, seat.name, seat.outfit, 0, seat.points, gained[index_of(seat.id)]});
  }
  std::ranges::sort(points_, {}, [](const PointsRow& row) { return std::pair(-row.points, row.id); });
  for (std::size_t i = 0; i < points_.size(); ++i) {
    const bool tied = i > 0 && points_[i].points == points_[i - 1].points;
    points_[i].rank = tied ? points_[i - 1].rank : static_cast<int>(i) + 1;
  }
}

void Evening::give_awards(const World& world, std::span<Seat* const> players) {
  struct Contest {
    Feat feat;
    int GameTotals::* count;
    int least;  ///< A count below this earns no award.
    int sign = 1;
  };
  constexpr auto contests = std::to_array<Contest>({{Feat::most_captures, &GameTotals::captures, 1},
                                                    {Feat::most_kills, &GameTotals::kills, 1},
                                                    {Feat::most_returns, &GameTotals::returns, 1},
                                                    {Feat::most_revived, &GameTotals::revived, 2},
                                                    {Feat::longest_streak, &GameTotals::longest_streak, 2},
                                                    {Feat::fewest_deaths, &GameTotals::deaths, 0, -1}});
  if (players.empty()) return;
  // Nobody wins a tie, and a player's second award takes only a place that nobody else has earned.
  std::vector<Award> seconds;
  auto& awards = summary_->awards;
  for (const Contest& contest : contests) {
    const auto count = [&](const Seat* seat) { return totals_of(*seat, world).*contest.count; };
    const Seat* best = std::ranges::max(players, {}, [&](const Seat* seat) { return contest.sign * count(seat); });
    if (count(best) < contest.least || std::ranges::count(players, count(best), count) > 1) continue;
    const Award award{contest.feat, best->name, count(best)};
    if (std::ranges::count(awards, best->name, &Award::name) > 0) {
      seconds.push_back(award);
    } else {
      awards.try_push_back(award);
    }
  }
  for (const Award& award : seconds) awards.try_push_back(award);
}

void Evening::finish_game(const World& world, bool ends_playlist) {
  std::vector<Seat*> players;
  for (Seat& seat : roster_) {
    if (world.player(seat.id).playing() && !world.player(seat.id).sits_out()) players.push_back(&seat);
  }
  std::ranges::sort(players, {}, [&](const Seat* seat) { return std::pair(standing_of(*seat, world), seat->id); });
  summary_ = {.seconds = static_cast<int>((length_ + (world.now - world.began_at)) / 1s),
              .maps = maps_ + 1,
              .kills = static_cast<int>(std::min<std::int64_t>(kills_ + world.tally.kills, INT32_MAX)),
              .players = static_cast<int>(players.size()),
              .matches = ++games_,
              .ends_playlist = ends_playlist};
  give_points(world, players);
  give_awards(world, players);
  summary_->points.assign(std::span(points_).first(std::min(points_.size(), leaders_shown)));
  for (const Seat& seat : roster_) {
    if (seat.client) send_summary(seat);
  }
}

void Evening::send_summary(const Seat& seat) const {
  if (!summary_) return;
  MatchSummary summary = *summary_;
  const auto own = std::ranges::find(points_, seat.id, &PointsRow::id);
  if (own != points_.end() && own - points_.begin() >= std::ssize(summary.points) && seat.points > 0)
    summary.points.push_back(*own);
  seat.client->send_reliably(summary);
}

}  // namespace gridfire
