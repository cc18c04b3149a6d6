#pragma once

#include <map>

#include "server/host/host_settings.hpp"
#include "server/room/room.hpp"

namespace gridfire {

/// Gives "blue", "red", the number of any other team, or "none".
std::string team_name(Team team);

/// Logs and stores the result of each match that is played to its end.
class ResultKeeper {
 public:
  ResultKeeper(const Room& room, const HostServices& services) : room_(room), services_(services) {}

  /// Call it before the room lets a person go, who then stays in the result.
  void note_departure(const Seat& seat);
  /// Call it after each tick.
  void update() {
    if (room_.live().phase() == Phase::finished && room_.live().epoch() != kept_) keep();
  }

 private:
  struct PlacedRow {
    ResultRow row;
    int placing = 0;  ///< From 1 in a mode that has placings. Whoever has none comes last.
  };

  [[nodiscard]] std::optional<PlacedRow> row_of(const Seat& seat) const;
  [[nodiscard]] std::string winner() const;
  void forget_earlier_matches();
  void keep();

  const Room& room_;
  const HostServices& services_;
  Epoch kept_ = 0;
  Epoch departures_from_ = 0;
  std::map<std::int64_t, PlacedRow> departed_;  ///< By the seat's number, and no more than `max_players`.
};

}  // namespace gridfire
