#pragma once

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

/// Holds what the server has sent reliably, which is all that the HUD shows beside the `Frame`.
struct HudState {
  static constexpr std::size_t news_kept = 128;
  /// However many kills follow, this many lines of chat stay.
  static constexpr std::ptrdiff_t chat_kept = 64;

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

  /// Empty for a player who has not been introduced yet.
  [[nodiscard]] std::string_view name_of(EntityId id) const;

  /// Takes in `message`, if it is of a kind that belongs here.
  void note(const ServerMessage& message, Instant now);
};

}  // namespace gridfire
