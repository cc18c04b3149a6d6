#pragma once

#include "server/room/people/roster.hpp"
#include "server/sim/match.hpp"

namespace gridfire {

/// What a player has done in the whole game so far.
GameTotals totals_of(const Seat& seat, const World& world);

/// Adds up what people do: totals and awards over a game, and points over an evening. A game is one match, or all the
/// maps of a campaign that are played in a row.
class Evening {
 public:
  explicit Evening(Roster& roster) : roster_(roster) {}

  /// Takes up the totals of a campaign that goes on from its save.
  void resume(const CampaignProgress& saved);
  /// Call it after each step.
  void observe_step(const World& world);
  /// Call it before the match is replaced. If the game `goes_on`, the next match adds to this one's totals.
  void leave_match(const World& world, bool goes_on);
  /// Hands out the points for a finished game, and sends everyone the summary.
  void finish_game(const World& world, bool ends_playlist);
  /// Sends the summary, if the game has finished, to someone who came after that.
  void send_summary(const Seat& seat) const;
  void reset_points();

 private:
  void give_points(const World& world, std::span<Seat* const> players);
  void give_awards(const World& world, std::span<Seat* const> players);

  Roster& roster_;
  /// These three count the game's earlier maps.
  Ticks length_{};
  std::int64_t kills_ = 0;
  int maps_ = 0;

  int games_ = 0;
  std::optional<MatchSummary> summary_;
  std::vector<PointsRow> points_;  ///< Best first.
};

}  // namespace gridfire
