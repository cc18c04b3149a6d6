#pragma once

#include <array>
#include <optional>
#include <tuple>

#include "common/core/bounded.hpp"
#include "common/core/ids.hpp"
#include "common/core/time.hpp"
#include "common/map/grid.hpp"
#include "common/map/named.hpp"
#include "common/rules/ring.hpp"

namespace gridfire {

enum class Sides : std::uint8_t {
  each_alone,
  two_teams,
  party,   ///< Players go down and are revived, and enemies drop pickups.
  squads,  ///< Each has one life. A player without a squad has no team.
};

constexpr int max_squad_size = 4;

/// What both the server and its clients know of a mode.
struct ModeFacts {
  std::string_view name;   ///< In flags, commands and files.
  std::string_view title;  ///< On the screen.
  Sides sides;
  int usual_players;  ///< In a match that is started from the menu, bots included.
};

/// Replays hold these numbers, so a new mode goes last, here and in `mode_facts`.
enum class ModeKind : std::uint8_t { campaign, horde, dm, tdm, ctf, royale, gungame };
constexpr auto mode_facts = std::to_array<ModeFacts>({
    {"campaign", "Campaign", Sides::party, 2},
    {"horde", "Horde", Sides::party, 3},
    {"dm", "Deathmatch", Sides::each_alone, 6},
    {"tdm", "Team deathmatch", Sides::two_teams, 8},
    {"ctf", "Capture the flag", Sides::two_teams, 8},
    {"royale", "Royale", Sides::squads, 16},
    {"gungame", "Gun game", Sides::each_alone, 6},
});
constexpr auto last_mode = static_cast<ModeKind>(mode_facts.size() - 1);
constexpr auto mode_names = std::apply([](const auto&... mode) { return std::array{mode.name...}; }, mode_facts);

constexpr const ModeFacts& facts_of(ModeKind mode) { return mode_facts[static_cast<std::size_t>(mode)]; }

/// A shipped rules file that a host can choose for the next match. Each has its name's file in server/content.
enum class Mutator : std::uint8_t { none, one_hit_rifles, rockets_only, everything_bounces, monsters };
constexpr auto mutator_names =
    std::to_array<std::string_view>({"none", "one-hit-rifles", "rockets-only", "everything-bounces", "monsters"});
constexpr auto mutator_titles =
    std::to_array<std::string_view>({"None", "One-hit rifles", "Rockets only", "All bounces", "Monsters"});
constexpr auto last_mutator = static_cast<Mutator>(mutator_names.size() - 1);

/// How good bots or enemies are.
enum class Level : std::uint8_t { easy, normal, hard };
constexpr std::array<std::string_view, 3> level_names{"easy", "normal", "hard"};

constexpr std::string_view name_of(ModeKind mode) { return facts_of(mode).name; }
/// What reports call a team. The screen names teams by their colours there, which depend on who is looking.
inline std::string name_of(Team team) {
  constexpr std::array<std::string_view, 3> names{"none", "blue", "red"};
  if (team.number < names.size()) return std::string(names[team.number]);
  return team == Team::monsters ? "monsters" : "team " + std::to_string(team.number);
}
constexpr std::string_view name_of(Level level) { return level_names[static_cast<std::size_t>(level)]; }

/// Players run and shoot in every phase, but only `playing` counts.
enum class Phase : std::uint8_t { waiting, playing, finished };

enum class BeaconKind : std::uint8_t {
  exit,
  base,
  flag,
  carried_flag,
  enemy,
  downed,
  rally,
  supply,
  pylon,
  lair,
  core,
  socket
};
/// Whether such a beacon stands still, and is where a party must go next.
constexpr bool is_destination(BeaconKind kind) {
  return kind == BeaconKind::exit || kind == BeaconKind::rally || kind >= BeaconKind::pylon;
}
/// A `rally` beacon is a circle of this size, in which a party must stand.
constexpr Fixed rally_radius = tiles(3);

/// A place that a mode shows to everyone, for the minimap, the arrows and the bots.
struct Beacon {
  BeaconKind kind = BeaconKind::exit;
  Team team = Team::none;
  Cell cell;

  friend bool operator==(const Beacon&, const Beacon&) = default;
};

constexpr int max_danger = 5;
constexpr int max_day = 99'991'231;

/// Says under what terms a match is played, for players' own records.
struct Challenge {
  Level difficulty = Level::normal;
  int danger = 0;
  int day = 0;  ///< The date of the daily seed, as in 20270104, or zero.

  friend bool operator==(Challenge, Challenge) = default;
};

/// How a match stands, as everyone may know it. It is sent when it changes, so nothing in it changes on every tick.
struct MatchStatus {
  ModeKind mode = ModeKind::dm;
  Phase phase = Phase::playing;
  /// When the clock on the screen reaches zero: the time limit, the next wave, the party's leaving, the
  /// landing, or the ring's next start or stop.
  std::optional<Tick> deadline;
  int score_limit = 0;
  /// The first is the score of team 1. Teams past the end of the list have not scored.
  BoundedVector<int, max_teams> scores;
  int wave = 0;
  int waves = 0;  ///< Zero is without end.
  int enemies_left = 0;
  int boss_health = 0;               ///< Per cent; zero without a boss.
  std::optional<std::uint8_t> boss;  ///< The kind of the boss, or of one of them.
  BoundedString<24> wave_name;
  /// What to do now, or how the match ended.
  BoundedString<80> objective;
  BoundedVector<Beacon, 16> beacons;
  /// It is set once the match is finished: `monsters` if the party lost, and `none` for a draw or if one player won.
  Team winner = Team::none;
  EntityId champion = nobody;
  bool sudden_death = false;  ///< Time ran out on a draw, so whoever takes the lead wins.
  Challenge challenge;
  // These four are a royale's.
  bool dropping = false;  ///< Players are still in the air, and a newcomer can join them.
  std::optional<Ring> ring;
  int players_left = 0;
  int squads_left = 0;  ///< It is zero if everyone plays alone.

  [[nodiscard]] int score_of(Team team) const {
    return team.is_numbered() && team.number <= scores.size() ? scores[team.number - 1] : 0;
  }
  /// Returns the team's new score. `team` must be a numbered one.
  int add_score(Team team, int points) {
    check_range(team.number, 1, max_teams);
    if (scores.size() < team.number) scores.resize(team.number);
    return scores[team.number - 1] += points;
  }

  friend bool operator==(const MatchStatus&, const MatchStatus&) = default;
};

/// A turn in the match that is announced to everyone.
enum class Milestone : std::uint8_t {
  match_started,
  wave_started,
  wave_cleared,
  boss_arrived,
  flag_taken,
  flag_dropped,
  flag_returned,
  flag_captured,
  exit_reached,
  exit_taken,
  revived,
  match_finished,
  boss_enraged,
  endless_began,
  sudden_death,
  ring_closing,
  supplies_coming,
  last_weapon,
  aim_done,
  way_opened,
  core_taken,
  siege_began,
};

}  // namespace gridfire
