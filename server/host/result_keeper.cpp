#include "server/host/result_keeper.hpp"

#include <fmt/ranges.h>

namespace gridfire {

std::string team_name(Team team) {
  if (!team.is_numbered()) return "none";
  return team == Team::blue ? "blue" : team == Team::red ? "red" : std::to_string(team.number);
}

std::string summary_of(const MatchResult& result) {
  constexpr std::size_t most_named = 10;
  std::vector<std::string> scores;
  for (const ResultRow& row : std::span(result.players).first(std::min(result.players.size(), most_named)))
    scores.push_back(fmt::format("{} {}", row.name, row.score));
  if (result.players.size() > most_named)
    scores.push_back(fmt::format("and {} more", result.players.size() - most_named));
  return fmt::format("{} on {}. Winner: {}. Scores: {}", result.mode, result.map, result.winner,
                     fmt::join(scores, ", "));
}

std::optional<ResultKeeper::PlacedRow> ResultKeeper::row_of(const Seat& seat) const {
  const Player& player = room_.live().world().player(seat.id);
  // A campaign's totals run over its maps.
  const GameTotals totals = totals_of(seat, room_.live().world());
  const bool took_part = totals.score != 0 || totals.kills != 0 || totals.deaths != 0;
  if ((seat.state == SeatState::spectating || player.missed_drop) && !took_part) return std::nullopt;
  return PlacedRow{.row = {.name = std::string(seat.known_as()),
                           .identity = seat.is_person() ? key_to_text(seat.identity) : "",
                           .team = team_name(player.team),
                           .score = totals.score,
                           .kills = totals.kills,
                           .deaths = totals.deaths},
                   .placing = player.placing > 0 ? player.placing : max_players + 1};
}

void ResultKeeper::forget_earlier_matches() {
  if (std::exchange(departures_from_, room_.live().epoch()) != room_.live().epoch()) departed_.clear();
}

void ResultKeeper::note_departure(const Seat& seat) {
  forget_earlier_matches();
  std::optional<PlacedRow> placed = room_.live().phase() == Phase::playing ? row_of(seat) : std::nullopt;
  if (!placed || std::ssize(departed_) >= max_players) return;
  placed->row.left = true;
  departed_[seat.number] = *placed;
}

std::string ResultKeeper::winner() const {
  const MatchStatus& status = room_.live().match().status();
  if (status.champion != nobody) return std::string(room_.roster()[status.champion].known_as());
  if (status.winner == Team::none) return "draw";
  if (status.winner == Team::monsters) return "enemies";
  return room_.live().world().sides() == Sides::party ? "players" : team_name(status.winner);
}

void ResultKeeper::keep() {
  const LiveMatch& live = room_.live();
  kept_ = live.epoch();
  forget_earlier_matches();
  std::map<std::int64_t, PlacedRow> rows = std::exchange(departed_, {});
  for (const Seat& seat : room_.roster()) {
    if (!seat.client && seat.state != SeatState::bot) continue;
    if (const std::optional<PlacedRow> placed = row_of(seat)) rows[seat.number] = *placed;
  }
  MatchResult result{services_.unix_time(), room_.settings().name, std::string(name_of(live.mode())), live.map()->name,
                     winner()};
  // Players who are level stay in the order in which they came.
  std::multimap<std::tuple<int, int, int>, ResultRow> ranked;
  for (const auto& [number, placed] : rows)
    ranked.emplace(std::tuple(placed.placing, -placed.row.score, placed.row.deaths), placed.row);
  for (auto& [rank, row] : ranked) result.players.push_back(std::move(row));
  services_.log(Severity::info, "result", summary_of(result));
  services_.store_result(std::move(result));
}

}  // namespace gridfire
