#pragma once

#include <memory>
#include <string>
#include <vector>

#include "common/core/random.hpp"
#include "common/map/map.hpp"
#include "common/rules/avatar.hpp"
#include "common/rules/event.hpp"
#include "common/rules/match_status.hpp"
#include "server/sim/history.hpp"

namespace gridfire {

/// How far back a bullet may be swept.
constexpr Ticks most_rewind_on_enemies{32};
constexpr Ticks most_rewind_on_players{18};

constexpr std::size_t max_bullets = 1 << 16;

struct MatchSettings {
  ModeKind mode = ModeKind::dm;
  Level difficulty = Level::normal;
  /// None takes the mode's own; zero is no limit.
  std::optional<int> score_limit;
  std::optional<Ticks> time_limit;
  int enemies = 0;  ///< Kept alive, whatever the mode.
  Fixed damage_scale = tiles(1);
  bool friendly_fire = false;
  bool wait_for_ready = false;  ///< Stay in `Phase::waiting` until `Begin`.
  int player_slots = 32;
  std::uint64_t seed = 0;
};

enum class Presence : std::uint8_t { absent, spectating, alive, downed, dead };

struct Player {
  Presence presence = Presence::absent;
  bool bot = false;
  Team team = Team::none;
  Avatar avatar;
  Angle aim = straight_up;
  std::optional<Tick> respawn_at;  ///< While dead or downed, if a respawn is due.
  int score = 0;
  int kills = 0;
  int deaths = 0;
};

struct Bullet {
  Flight flight;
  /// Counts up by one for each bullet, and wraps.
  std::uint32_t id = 0;
  WeaponId weapon{};
  Team team = Team::none;
  EntityId owner = nobody;  ///< `nobody` once a player who fired it has left.
};

/// An event and who may hear of it. The simulation makes all but `BulletSeen` and `ShotHeard`.
struct Happening {
  Event event;
  /// The one player whom it concerns, or `nobody` for all who are near `spot`.
  EntityId only_for = nobody;
  Spot spot;
  /// For a shot: the shooter's team, and the id of the first pellet. The others follow it.
  Team team = Team::none;
  std::uint32_t first_bullet = 0;
};

/// A player died or went down.
struct Casualty {
  EntityId victim = nobody;
  EntityId killer = nobody;        ///< A player, or `nobody`.
  std::optional<int> enemy_kind;   ///< If an enemy did it.
  std::optional<WeaponId> weapon;  ///< None for a bite.
  Ticks lived{};
};

struct Announcement {
  Milestone what = Milestone::match_started;
  EntityId who = nobody;
  Team team = Team::none;
};

/// Totals since the match began.
struct Tally {
  std::int64_t kills = 0;       ///< Of players and enemies.
  std::int64_t objectives = 0;  ///< Captures, exits taken and waves cleared.
  int enemies_alive = 0;
};

struct World {
  std::shared_ptr<const Map> map;
  Rules rules;
  MatchSettings settings;

  /// The last tick that was simulated. `history.at(now)` is never null.
  Tick now;
  Random random;
  std::vector<Player> players;  ///< By id.
  std::vector<Bullet> bullets;  ///< In the air, oldest first.
  History history;
  Tally tally;

  // What the last tick brought.
  std::vector<Happening> happenings;
  std::vector<Casualty> casualties;
  std::vector<Announcement> announcements;
};

}  // namespace gridfire
