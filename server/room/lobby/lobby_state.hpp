#pragma once

#include <memory>

#include "common/protocol/lobby_messages.hpp"

namespace gridfire {

/// A client's window on the lobby, and what it was last sent of it.
struct LobbyWindow {
  WatchLobby asked;
  bool due = true;
  std::optional<LobbyPage> page;
  std::uint32_t setup_version = 0;
};

struct LobbySent {
  std::unique_ptr<LobbyWindow> window;  ///< It is set while the client has the lobby open.
  PartyState party;
};

/// What a player has done in a game. `Seat::earlier` holds the part that the present match does not count itself.
struct GameTotals {
  int score = 0;
  int kills = 0;
  int deaths = 0;
  int kills_at_death = 0;
  int longest_streak = 0;
  int captures = 0;
  int returns = 0;
  int revived = 0;

  friend bool operator==(const GameTotals&, const GameTotals&) = default;
};

}  // namespace gridfire
