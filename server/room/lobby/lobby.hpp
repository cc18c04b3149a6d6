#pragma once

#include "server/room/lobby/previews.hpp"
#include "server/room/people/door.hpp"
#include "server/room/rotation/match_cycle.hpp"
#include "server/room/standings.hpp"

namespace gridfire {

/// Shows those who have the lobby open who is here and what is to be played. Each gets only the rows that fit its
/// screen, and a room in which nobody looks does no work for it.
class Lobby {
 public:
  Lobby(const RoomSettings& settings, const RoomServices& services, const Roster& roster, const Door& door,
        const LiveMatch& live, const MatchCycle& cycle, const Standings& standings);

  void watch(const Seat& seat, const WatchLobby& asked);
  /// Ignores a map that neither the lobby nor the ballot offers.
  void send_preview(const Seat& seat, const WantPreview& wish);
  void on_match_begun() { preview_is_stale_ = true; }
  /// Call it on every tick.
  void update(std::int64_t tick);

 private:
  struct Entry {
    LobbyRow row;
    std::string key;  ///< Searches look in this.
  };

  [[nodiscard]] LobbyRow row_of(const Seat& seat) const;
  [[nodiscard]] LobbySetup present_setup() const;
  [[nodiscard]] LobbyPage page_for(const Seat& seat, const WatchLobby& asked) const;
  void refresh();
  void serve(const Seat& seat);

  const RoomSettings& settings_;
  const RoomServices& services_;
  const Roster& roster_;
  const Door& door_;
  const LiveMatch& live_;
  const MatchCycle& cycle_;
  const Standings& standings_;

  Previews previews_;
  bool preview_is_stale_ = true;
  std::vector<EntityId> watchers_;
  std::vector<Entry> entries_;
  std::int64_t next_refresh_ = 0;
  LobbySetup setup_;
  std::uint32_t setup_version_ = 0;
};

}  // namespace gridfire
