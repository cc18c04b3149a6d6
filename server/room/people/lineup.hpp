#pragma once

#include "server/room/live_match.hpp"
#include "server/room/people/bots.hpp"
#include "server/room/people/roster.hpp"
#include "server/room/people/saved_builds.hpp"

namespace gridfire {

/// What players take along into the next match.
enum class CarriedState : std::uint8_t { nothing, weapons, weapons_and_place };

/// Keeps the match's players in step with the roster, and fills the match with bots.
class Lineup {
 public:
  Lineup(Roster& roster, LiveMatch& live, MatchWatcher& watcher, Bots bots, int wanted_players);

  /// Someone has loaded the map, and gets a body at the next `admit_newcomers`.
  void expect_newcomer() { newcomers_wait_ = true; }
  [[nodiscard]] bool newcomers_wait() const { return newcomers_wait_; }
  /// Call it just before a step, because a body can be shown only once it has been in one.
  void admit_newcomers();
  /// Moves a connected person to `playing`, `spectating` or `benched`.
  void set_state(Seat& seat, SeatState state);
  void take_card(const Seat& seat, const TakeCard& wish);
  /// The choice holds until the seat is vacated, also if the player has yet to enter the match.
  void choose_ability(const Seat& seat, AbilityId ability);
  void dress(Seat& seat, Outfit outfit);
  /// Takes the body out of play, and keeps it for the person's return.
  void suspend(const Seat& seat);
  /// Removes the player from the match, and frees the seat.
  void vacate(Seat& seat);

  /// Call these two before and after the match is replaced.
  void leave_match(CarriedState carried);
  void enter_bots();
  /// A player who brings nothing along gets its saved build.
  void set_saved_builds(std::vector<SavedBuild> builds) { saved_builds_.replace(std::move(builds)); }
  /// Returns the builds of all who are in the match, and the saved ones of those who are not.
  [[nodiscard]] std::vector<SavedBuild> builds() const;

  [[nodiscard]] int wanted_players() const { return wanted_players_; }
  void set_wanted_players(int count) { wanted_players_ = count; }
  void set_bot_skill(Level skill) { bots_.set_skill(skill); }
  /// Adds or removes bots until the match has the wanted number of players.
  void balance_bots(Instant now);
  void steer_bots(std::span<Input> inputs_by_id);

 private:
  void enter(Seat& seat);
  Seat& bot_of_largest_team();

  Roster& roster_;
  LiveMatch& live_;
  MatchWatcher& watcher_;
  Bots bots_;
  int wanted_players_;
  int bots_named_ = 0;
  SavedBuilds saved_builds_{roster_};
  bool newcomers_wait_ = false;
  /// By player id: what each will enter the match with, or nothing once it has entered.
  std::vector<std::optional<Enter>> entries_;
};

}  // namespace gridfire
