#pragma once

#include "server/room/match_watcher.hpp"
#include "server/room/rotation/intermission.hpp"

namespace gridfire {

/// Keeps the match state and the scoreboard, and sends each client the changes and the names that it lacks.
class Standings {
 public:
  Standings(const RoomSettings& settings, const Roster& roster, MatchWatcher& watcher)
      : settings_(settings), roster_(roster), watcher_(watcher), ranks_(roster.size()), pings_(roster.size()) {}

  /// Call it on every tick, after the step.
  void update(const World& world, const std::optional<Intermission>& intermission, bool paused);
  /// Sends the match state if it has changed, and the scoreboard if it is due.
  void send(const Seat& seat);
  /// Sends the match state at once to all who lack it.
  void broadcast_match_state() const;
  /// Sends `player`'s name, unless the client has it.
  void introduce(Client& client, EntityId player) const;
  [[nodiscard]] int ping_of(EntityId player) const { return pings_[index_of(player)]; }

 private:
  void update_match_state(const MatchStatus& status, const std::optional<Intermission>& intermission, bool paused);
  void send_match_state(Client& client) const;
  void send_scoreboard(const Seat& seat);
  void rank_players(const World& world);
  const Scoreboard& scoreboard_around(int rank);

  const RoomSettings& settings_;
  const Roster& roster_;
  MatchWatcher& watcher_;
  std::int64_t ticks_ = 0;

  MatchState match_state_;
  Bytes match_state_bytes_;
  std::uint64_t match_state_number_ = 0;

  std::vector<EntityId> ranking_;  ///< Best first.
  std::vector<ScoreRow> rows_;     ///< Best first.
  std::vector<int> ranks_;         ///< By player id, from 0.
  std::vector<int> pings_;         ///< By player id, in milliseconds.
  Scoreboard leaders_;             ///< As the watcher last got them.
  Scoreboard scratch_;
};

}  // namespace gridfire
