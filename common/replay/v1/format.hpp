#pragma once

// What a replay of version 1 holds. This folder is frozen: it uses none of the game's types or limits, so that nothing
// done to them can change how such a file reads. common/replay/v1_adapter.cpp turns its values into the game's.
//
// Distances have 16 fraction bits, places of bodies and shots are in 32nds of a tile, and a turn is 65,536.

#include <array>
#include <functional>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "common/core/bytes.hpp"

namespace gridfire {

/// Weapons below this number are the players'. From it on, they are the guns of the enemy kinds in their order.
constexpr int v1_first_enemy_gun = 8;
/// The variants of pickups that are not weapons.
constexpr int v1_health_pickup = 8;
constexpr int v1_ammo_pickup = 9;
constexpr int v1_player_radius = 22'528;

struct V1Weapon {
  std::string name;
  int look, shootspeed, speed, lifetime, radius, damage, spread, pellets, ammo, most_in_flight, pierce, bounces, splash,
      knockback;
};

struct V1Enemy {
  std::string name;
  int behaviour, radius, wind_up;
  std::optional<V1Weapon> gun;
};

struct V1Opening {
  std::string map_name;
  std::array<std::uint8_t, 32> bundle_hash;
  std::int64_t start;
  std::vector<V1Weapon> weapons;
  std::vector<V1Enemy> enemies;

  [[nodiscard]] bool has_weapon(int weapon) const;
};

enum class V1BodyKind : std::uint8_t { player, enemy, pickup, flag };

struct V1BodyState {
  V1BodyKind kind;
  /// `variant` is a player's weapon, an enemy's kind, or what a pickup gives.
  int team, variant, life, health, flags;
};

struct V1Body {
  int id, x, y, facing;
  V1BodyState state;
};

struct V1Shot {
  int shooter, weapon, x, y, aim;
};

struct V1Blast {
  int weapon, x, y, shooter;
};

struct V1Event {
  std::int64_t tick;
  std::variant<V1Shot, V1Body, V1Blast> what;  ///< A body is one that died.
};

struct V1Snapshot {
  std::int64_t tick = -1;
  std::vector<V1Body> bodies;  ///< By id.
  std::vector<V1Event> events;
};

struct V1ScoreRow {
  int id, rank, team, score, kills, deaths, ping_ms;
  bool spectator;
};

struct V1Scoreboard {
  int total;
  std::vector<V1ScoreRow> rows;
};

struct V1Beacon {
  int kind, team, x, y;
};

struct V1BallotChoice {
  std::string map;
  int mode, votes;
};

struct V1MatchState {
  int mode, phase;
  std::optional<std::int64_t> deadline;
  int score_limit, blue_score, red_score, wave, waves, enemies_left, boss_health;
  std::string objective;
  std::vector<V1Beacon> beacons;
  int winner, champion;
  bool paused;
  int people, ready;
  std::vector<V1BallotChoice> ballot;
  std::optional<std::int64_t> next_match;
};

struct V1Introduction {
  int id;
  std::string name;
  bool bot;
};

struct V1Party {
  int id;
  std::string name;
  int team;
};

struct V1Kill {
  V1Party killer, victim;
  std::optional<int> weapon;
};

struct V1Milestone {
  int what;
  V1Party who;
};

struct V1Chat {
  int voice;
  V1Party speaker;
  std::string text;
};

using V1Message = std::variant<V1Scoreboard, V1MatchState, V1Introduction, V1Kill, V1Milestone, V1Chat>;

enum class V1Kind : std::uint8_t { bundle = 1, opening, chapter, message, snapshot, setup, order, step };

struct V1Record {
  V1Kind kind;
  ByteView bytes;
};

/// Where things are in a file, which it points into.
struct V1Index {
  struct Chapter {
    ByteView opening, bundle;
    std::int64_t tick;  ///< Before its first step.
    int steps;
    ByteView records;
    int damaged_before;  ///< Blocks since the chapter before.
  };

  std::vector<Chapter> chapters;
  int damaged_at_end = 0;
  bool cut_short = false;
};

/// `blocks` is all that follows the version byte.
V1Index index_v1(ByteView blocks);
/// Takes the first record off `bytes`. It gives nothing, and takes nothing, if there is not a whole one.
std::optional<V1Record> take_v1_record(ByteView& bytes);

// These give nothing, or false, for bytes that the release could not have written.

std::optional<V1Opening> read_v1_opening(ByteView bytes);
std::optional<V1Message> read_v1_message(ByteView bytes, const V1Opening& opening);
/// `snapshot.tick` must be set. `newer` and `older` are the two snapshots before it in its chapter.
bool read_v1_snapshot(ByteView bytes, const V1Opening& opening, const V1Snapshot& newer, const V1Snapshot& older,
                      V1Snapshot& snapshot);

/// A bullet in the air.
struct V1Flight {
  std::array<int, 2> place, velocity;
  int heading, ticks_left, bounces_left;
};

/// Says whether the cell in a column and row stops bullets.
using V1Walls = std::function<bool(int, int)>;

/// Gives pellet number `pellet` of a shot, at the edge of a shooter whose radius is `edge`.
V1Flight launch_v1(const V1Shot& shot, int pellet, const V1Weapon& weapon, int edge, const V1Walls& walls);
/// Flies for one tick, and says whether it met a wall.
bool fly_v1(V1Flight& flight, const V1Walls& walls);

}  // namespace gridfire
