#pragma once

#include "server/room/live_match.hpp"
#include "server/room/people/roster.hpp"

namespace gridfire {

// `Seat::team` is where a person wants to play, or was put, and lasts from match to match. It always holds in the
// warm-up. Once play has begun, only the host can make the teams uneven.

/// Moves the seat's player to its team, if it may go. Returns false if it may not.
bool apply_team(const Seat& seat, LiveMatch& live);
/// Takes a player's own wish, or tells the player why not.
void choose_team(Seat& seat, Team team, LiveMatch& live, Instant now);
/// The host puts a person on a team, which the person cannot leave until the match is over. Throws `Error`.
void place_on_team(Seat& seat, Team team, LiveMatch& live);
/// Deals all who play to two even teams. Throws `Error`.
void shuffle_teams(Roster& roster, LiveMatch& live, std::uint64_t seed);

}  // namespace gridfire
