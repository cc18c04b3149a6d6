#pragma once

#include <algorithm>
#include <map>
#include <string>
#include <unordered_map>
#include <vector>

#include "common/protocol/messages.hpp"

namespace gridfire {

/// A line for the chat or the feed.
struct News {
  Instant arrived;
  std::variant<ChatLine, KillNotice, MilestoneNotice> item;
};

/// The server's answer to a command from a menu.
struct CommandAnswer {
  static constexpr std::size_t most_lines = 64;

  bool ok = false;
  std::vector<std::string> lines;
  Instant arrived;
};

struct SeenPing {
  EntityId who = nobody;
  Spot spot;
  Instant arrived;
};

struct SeenEmote {
  EntityId who = nobody;
  int emote = 0;
  Instant arrived;
};

/// Holds what the server has sent reliably, which is all that the HUD shows beside the `Frame`.
struct HudState {
  static constexpr std::size_t news_kept = 128;
  /// However many kills follow, this many lines of chat stay.
  static constexpr std::ptrdiff_t chat_kept = 64;
  static constexpr std::size_t signals_kept = 32;
  static constexpr std::size_t previews_kept = std::size_t{2} * max_maps_shown;

  std::string server_name;
  std::string map_name;
  MatchState match_state;
  Scoreboard scoreboard;
  std::unordered_map<EntityId, Introduction> players;
  std::vector<News> news;        ///< Oldest first.
  std::uint64_t news_count = 0;  ///< Counts all that ever came, so that a reader knows which are new.
  Role role = Role::player;
  std::optional<CommandAnswer> answer;    ///< The latest that is whole.
  std::vector<std::string> answer_lines;  ///< Those of an answer whose last line is still to come.
  /// These two hold each player's latest in this match, oldest first.
  std::vector<SeenPing> pings;
  std::vector<SeenEmote> emotes;
  PartyState party;

  /// These two follow the server while the client sends it a `WatchLobby` with rows.
  LobbyPage lobby;
  std::optional<LobbySetup> setup;
  std::map<std::string, MapPreview, std::less<>> previews;  ///< By name.
  std::optional<MatchSummary> summary;                      ///< It is set once this match has finished.

  /// Empty for a player who has not been introduced yet.
  [[nodiscard]] std::string_view name_of(EntityId id) const;

  /// Returns null if the player is not on the scoreboard.
  [[nodiscard]] const ScoreRow* row_of(EntityId id) const {
    const auto row = std::ranges::find(scoreboard.rows, id, &ScoreRow::id);
    return row == scoreboard.rows.end() ? nullptr : &*row;
  }

  /// Takes in `message`, if it is of a kind that belongs here.
  void note(const ServerMessage& message, Instant now);
};

}  // namespace gridfire
