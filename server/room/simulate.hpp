#pragma once

#include <map>

#include "server/room/match_watcher.hpp"
#include "server/room/room_settings.hpp"

namespace gridfire {

/// A match that ended, or a whole campaign.
struct SimulatedGame {
  double seconds = 0;
  std::optional<bool> won;  ///< It is set in co-op. A campaign with a wipe in it was not won.
  std::optional<int> wave;  ///< A horde's last.
  /// In a horde, what the party dealt in a second of each wave, and how many seconds each boss lived.
  std::vector<double> damage_rates;
  std::vector<double> boss_seconds;
  /// How often the party held each perk when it met its first boss, if it did.
  std::optional<std::map<std::string, std::int64_t>> perks_at_first_boss;
  std::map<std::string, std::int64_t> damage_by_weapon;
};

/// What came of bots playing by themselves.
struct SimulationReport {
  std::int64_t ticks = 0;
  std::uint64_t state_hash = 0;
  std::int64_t kills = 0;
  std::int64_t matches_finished = 0;
  std::int64_t objectives_completed = 0;  ///< Captures, exits taken and waves cleared.
  /// Bots that wanted to move and stayed within a tile for ten seconds.
  std::int64_t stuck_bots = 0;

  /// Players killed by other players, by the weapon's name.
  std::map<std::string, std::int64_t> kills_by_weapon;
  /// Matches by who won: "blue", "red", "monsters", "player" or "draw". A party is blue.
  std::map<std::string, std::int64_t> wins;
  std::int64_t deaths = 0;
  std::int64_t spawn_deaths = 0;  ///< Within two seconds of spawning.
  /// Medians over all lives, from the spawn until a foe is in sight, and until a new weapon is in hand. Lives that end
  /// sooner carry their wait into the next.
  double seconds_to_foe = 0;
  double seconds_to_weapon = 0;

  std::vector<SimulatedGame> games;
  /// Each goes from a name in the rules to a total.
  std::map<std::string, std::int64_t> damage_by_weapon;
  std::map<std::string, std::int64_t> enemies_killed;
  std::map<std::string, std::int64_t> perks_taken;
  std::map<std::string, std::int64_t> abilities_used;
  std::int64_t props_broken = 0;  ///< Of the things on the map.
};

/// Runs a room of bots as fast as it can, for `length` of game time or until `most_games` have ended. Of `services` it
/// uses only `load_map`, `maps_for` and, for warnings, `log`. Throws `Error` if the first map does not load.
SimulationReport simulate(const RoomSettings& asked, const RoomServices& services, Ticks length,
                          std::size_t most_games = SIZE_MAX);

}  // namespace gridfire
