#pragma once

// These messages serve what surrounds the fight: the lobby, the results, pings and emotes.

#include <optional>

#include "common/map/map.hpp"
#include "common/protocol/command_messages.hpp"
#include "common/rules/body.hpp"
#include "common/rules/match_status.hpp"
#include "common/rules/presence.hpp"

namespace gridfire {

using PlayerName = BoundedString<32>;
using MapName = BoundedString<max_map_title_bytes>;

/// Colours, hats and emotes travel as positions in the client's lists, which have at most this many entries.
constexpr int max_cosmetics = 16;
constexpr int max_lobby_rows = 16;
constexpr int max_playlist_shown = 12;
constexpr int max_maps_shown = 64;
constexpr int max_party_shown = 12;

struct Outfit {
  int colour = 0;
  int hat = 0;  ///< Zero is none.
  friend bool operator==(Outfit, Outfit) = default;
};

// From a client.

struct SetProfile {
  PlayerName name;  ///< An empty name keeps the present one.
  Outfit outfit;
  friend bool operator==(const SetProfile&, const SetProfile&) = default;
};

/// `Team::none` leaves it to the server.
struct ChooseTeam {
  Team team = Team::none;
};

/// Asks for a window on the list of players, and for its changes from then on. No rows end that.
struct WatchLobby {
  int first = 0;
  int rows = 0;
  PlayerName search;  ///< Keeps only the players whose name holds it, or whose `#N` it is.
  friend bool operator==(const WatchLobby&, const WatchLobby&) = default;
};

struct WantPreview {
  MapName map;
};

struct SendPing {
  Spot spot;
};

struct SendEmote {
  int emote = 0;
};

// From the server.

struct LobbyRow {
  enum class State : std::uint8_t { held_out, playing, loading, watching, bot };

  std::int64_t number = 0;  ///< Commands write it as `#N`.
  EntityId id = nobody;
  PlayerName name;
  Outfit outfit;
  Team team = Team::none;
  State state = State::playing;
  Role role = Role::player;
  bool ready = false;
  bool muted = false;
  int ping_ms = 0;
  int points = 0;
  friend bool operator==(const LobbyRow&, const LobbyRow&) = default;
};

struct LobbyPage {
  int total = 0;  ///< Counts the rows that the search keeps.
  int first = 0;
  LobbyRow own;
  BoundedVector<LobbyRow, max_lobby_rows> rows;
  friend bool operator==(const LobbyPage&, const LobbyPage&) = default;
};

struct PlaylistEntry {
  MapName map;  ///< An empty name takes the map that suits the head count.
  ModeKind mode = ModeKind::dm;
  friend bool operator==(const PlaylistEntry&, const PlaylistEntry&) = default;
};

struct MapListing {
  MapName name;
  int modes = 0;  ///< Has a bit for each `ModeKind` that the map suits.

  [[nodiscard]] bool suits(ModeKind mode) const { return (modes >> static_cast<int>(mode) & 1) != 0; }
  friend bool operator==(const MapListing&, const MapListing&) = default;
};

/// What the next match is played with, and what the host can choose from.
struct LobbySetup {
  Level difficulty = Level::normal;
  int bots = 0;
  Level bot_skill = Level::easy;
  int seats = 0;
  /// Without a value the mode's own limit applies. Zero means no limit.
  std::optional<int> score_limit;
  std::optional<int> time_limit_seconds;
  int min_players = 0;
  bool friendly_fire = false;
  int squad_size = 1;
  int danger = 0;
  Mutator mutator = Mutator::none;
  bool can_record = false;
  bool recording = false;
  bool hold_start = false;
  bool locked = false;
  bool changed = false;  ///< The match in play began with other settings.
  int playlist_length = 0;
  BoundedVector<PlaylistEntry, max_playlist_shown> playlist;
  BoundedVector<MapListing, max_maps_shown> maps;
  friend bool operator==(const LobbySetup&, const LobbySetup&) = default;
};

/// A small picture of a map's ground.
struct MapPreview {
  static constexpr int most_across = 64;

  MapName name;
  Cell size;  ///< The map has this many cells. It is zero if the map does not load.
  int columns = 0;
  /// Each byte holds the `Ground` of four dots, from its low bits up. The dots go row by row.
  BoundedVector<std::uint8_t, most_across * most_across / 4> dots;

  [[nodiscard]] int rows() const { return columns == 0 ? 0 : static_cast<int>(dots.size()) * 4 / columns; }
  [[nodiscard]] Ground at(int column, int row) const {
    const int dot = row * columns + column;
    return static_cast<Ground>(dots[dot / 4] >> (dot % 4 * 2) & 3);
  }
};

MapPreview preview_of(std::string_view name, const Grid& grid);

enum class Feat : std::uint8_t { most_kills, longest_streak, most_captures, most_returns, fewest_deaths, most_revived };

struct Award {
  Feat feat = Feat::most_kills;
  PlayerName name;
  int count = 0;
};

struct PointsRow {
  EntityId id = nobody;
  PlayerName name;
  Outfit outfit;
  int rank = 0;  ///< From 1. Equal points share a rank.
  int points = 0;
  int gained = 0;  ///< The last match gave this many of them.
};

/// Follows a finished match. A campaign's figures count all the maps that were played in a row.
struct MatchSummary {
  int seconds = 0;
  int maps = 0;
  int kills = 0;
  int players = 0;
  BoundedVector<Award, 3> awards;
  int matches = 0;             ///< The points come from this many.
  bool ends_playlist = false;  ///< The points start again with the next match.
  /// The leaders come first, and then the player if it is not among them.
  BoundedVector<PointsRow, 9> points;
};

/// Only the player's own side gets it.
struct PingNotice {
  EntityId who = nobody;
  Spot spot;
};

/// Only those whose last snapshot held the player's body get it.
struct EmoteNotice {
  EntityId who = nobody;
  int emote = 0;
};

struct PartyMember {
  EntityId id = nobody;
  int health = 0;  ///< Per cent.
  Presence presence = Presence::alive;
  Cell cell;  ///< Only a squad is told where its members are.
  friend bool operator==(PartyMember, PartyMember) = default;
};

/// A co-op party, or the player's own squad. It is empty for a party that is too large to list.
struct PartyState {
  BoundedVector<PartyMember, max_party_shown> members;
  friend bool operator==(const PartyState&, const PartyState&) = default;
};

/// What keeps the next match from starting.
enum class Awaited : std::uint8_t { nothing, admin, players, ready };

struct StartWait {
  Awaited what = Awaited::nothing;
  int players_missing = 0;
  int unready = 0;
  BoundedVector<PlayerName, 3> names;  ///< These are the first of those who are not ready.
  friend bool operator==(const StartWait&, const StartWait&) = default;
};

}  // namespace gridfire
