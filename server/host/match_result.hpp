#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace gridfire {

struct ResultRow {
  std::string name;
  std::string identity;  ///< It is empty for a bot.
  std::string team;
  int score = 0;
  int kills = 0;
  int deaths = 0;
  bool left = false;  ///< The player went before the end.

  [[nodiscard]] bool bot() const { return identity.empty(); }
  friend bool operator==(const ResultRow&, const ResultRow&) = default;
};

/// How a match ended, in words that outlast the program's own numbering.
struct MatchResult {
  std::int64_t time = 0;  ///< Seconds since 1970.
  std::string server;
  std::string mode;
  std::string map;
  /// It is a player's name, a team's, "players" or "enemies" in co-op, or "draw".
  std::string winner;
  std::vector<ResultRow> players;  ///< Best first.

  friend bool operator==(const MatchResult&, const MatchResult&) = default;
};

/// Gives the winner and the leaders on one line.
std::string summary_of(const MatchResult& result);

}  // namespace gridfire
