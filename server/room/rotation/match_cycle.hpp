#pragma once

#include "server/room/feed.hpp"
#include "server/room/lobby/evening.hpp"
#include "server/room/people/lineup.hpp"
#include "server/room/rotation/campaign_keeper.hpp"
#include "server/room/rotation/intermission.hpp"
#include "server/room/rotation/rotation.hpp"

namespace gridfire {

/// Totals over all the matches of a room.
struct MatchTotals {
  std::int64_t finished = 0;
  std::int64_t kills = 0;
  std::int64_t objectives = 0;
};

/// Decides which match is played: it ends the warm-up, holds the vote when the match has finished, and loads the next.
class MatchCycle {
 public:
  /// Gets nothing once the match has begun, or else the reason why the present one goes on.
  using Changed = std::function<void(std::optional<std::string> error)>;

  /// `begun` is called whenever `live` has been given a new match.
  MatchCycle(const RoomSettings& settings, const RoomServices& services, Roster& roster, LiveMatch& live,
             Lineup& lineup, Evening& evening, const Feed& feed, std::function<void()> begun);
  MatchCycle(const MatchCycle&) = delete;
  MatchCycle& operator=(const MatchCycle&) = delete;

  /// Throws `Error` if the map does not load.
  void start_first();
  /// No map may be loading. A campaign goes on from its save.
  void change(const MatchChoice& choice, const Changed& changed);
  /// Keeps a map of the owner's, and swaps a shipped one for one that was made for `mode`.
  [[nodiscard]] MatchChoice choice_for(ModeKind mode) const;
  /// Plays the present map again from its start.
  void restart();
  /// Loads the present map again, and keeps players where they stand. Does nothing while a map is loading.
  void reload();
  /// An admin's word ends the warm-up, or the results and the warm-up after them. Throws `Error` during play.
  void start();
  /// Goes on to the next match, without a result if there is none yet. Throws `Error` while a map is loading.
  void skip();
  /// The settings have a new rotation. It begins at once, or after the match if that is being played.
  void take_rotation();

  /// Call it on every tick, so that a map that has loaded is used.
  void poll();
  /// Call it before each step.
  void update();
  /// A person who has a place in the match has moved or fired.
  void note_play();

  [[nodiscard]] bool loading() const { return loader_.busy() || exit_loader_.busy(); }
  [[nodiscard]] const std::optional<Intermission>& intermission() const { return intermission_; }
  /// Whether the present match began with other settings than the next will.
  [[nodiscard]] bool settings_changed() const;
  [[nodiscard]] MatchTotals totals() const;

 private:
  /// A match that is to start waits this long for players who are loading its map.
  static constexpr Ticks time_to_load = 10s;

  /// A match that is about to be loaded.
  struct Plan {
    ModeKind mode = ModeKind::dm;
    std::string map;
    std::string beside;  ///< Names the map whose exit leads to `map`, if any does.
    /// It is empty outside a campaign, and at the start of a new one.
    std::string first_map;
    CampaignProgress progress;
    CarriedState carried = CarriedState::nothing;
    bool from_save = false;
    bool same_game = false;  ///< It is the next map of a campaign, or the next try at one, and so has no warm-up.
    bool reloaded = false;   ///< It has a warm-up only if the present match is in one.
  };

  /// Without a calendar, it stays the day on which the room was given its seed.
  [[nodiscard]] int today() const;
  [[nodiscard]] int head_count() const;
  [[nodiscard]] MatchChoice resolve(MatchChoice choice) const;
  [[nodiscard]] Plan plan_for(const MatchChoice& choice) const;
  [[nodiscard]] Plan present_plan() const;
  [[nodiscard]] Intermission vote_on_next() const;
  /// For a royale's island, the name says how many players it is for, and has a new seed.
  [[nodiscard]] std::string name_to_load(const Plan& plan);
  /// Whether the present island was made for less than half or more than twice the players who are here now.
  [[nodiscard]] bool island_misfits() const;
  static std::string explain_failure(const Plan& plan, std::string_view cause);

  void begin(const Plan& plan, std::shared_ptr<const PackedMap> map);
  void update_warm_up();
  void update_intermission();
  void end_warm_up();
  void open_intermission();
  [[nodiscard]] std::optional<NextLevel> next_level() const;
  void save_ahead();
  void start_next();
  void go_on(const Plan& plan);
  void report_map_trouble(std::string_view cause) const;

  const RoomSettings& settings_;
  const RoomServices& services_;
  Roster& roster_;
  LiveMatch& live_;
  Lineup& lineup_;
  Evening& evening_;
  const Feed& feed_;
  std::function<void()> begun_;

  MapLoader loader_;
  MapLoader exit_loader_;  ///< It loads the map behind a campaign's exit, whatever else is loading.
  Rotation rotation_;
  CampaignKeeper campaign_;
  std::optional<Intermission> intermission_;
  /// The start is decided, and waits until then at most for players to load the map.
  std::optional<Tick> starts_by_;
  bool start_next_at_once_ = false;
  bool exit_taken_ = false;
  bool recording_ = false;
  Level bot_skill_ = Level::easy;
  Mutator mutator_ = Mutator::none;
  int island_players_ = 0;                     ///< The last island was made for this many.
  std::shared_ptr<const PackedMap> next_map_;  ///< Where the exit that the party has taken leads, once it has loaded.
  MatchTotals totals_;                         ///< Leaves out the present match's kills and objectives.
};

}  // namespace gridfire
