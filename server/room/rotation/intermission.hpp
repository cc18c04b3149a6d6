#pragma once

#include "server/room/people/roster.hpp"
#include "server/room/room_settings.hpp"

namespace gridfire {

/// The time between a finished match and the next.
struct Intermission {
  Tick ends;                        ///< It is put off for as long as the results wait for someone.
  std::vector<MatchChoice> ballot;  ///< It is empty between the maps of a campaign.
  MatchChoice rematch;

  /// Gives the ballot with the votes of those who are connected.
  [[nodiscard]] decltype(MatchState::ballot) count_votes(const Roster& roster) const {
    decltype(MatchState::ballot) counted;
    for (const MatchChoice& choice : ballot) counted.push_back({choice.map, choice.mode});
    for (const Seat& seat : roster) {
      const std::optional<int> vote = seat.client ? seat.client->vote : std::nullopt;
      if (vote && *vote < std::ssize(counted)) ++counted[*vote].votes;
    }
    return counted;
  }
};

}  // namespace gridfire
