#include "server/room/rotation/start_wait.hpp"

#include <algorithm>

namespace gridfire {
namespace {

StartWait wait_for_unready(const Roster& roster) {
  StartWait wait;
  for (const Seat& seat : roster) {
    if (!seat.client || seat.ready()) continue;
    wait.what = Awaited::ready;
    ++wait.unready;
    wait.names.try_push_back(seat.name);
  }
  return wait;
}

/// An idle player counts once it has said that it is ready. So does a spectator who runs the room, to watch bots.
bool wants_to_play(const Seat& seat) {
  if (seat.state == SeatState::playing) return true;
  return seat.client && seat.client->ready && (seat.state == SeatState::benched || seat.role != Role::player);
}

}  // namespace

bool has_warm_up(const RoomSettings& settings) {
  return settings.match.wait_for_ready || settings.hold_start || settings.min_players > 0;
}

StartWait warm_up_wait(const RoomSettings& settings, const Roster& roster) {
  StartWait wait = settings.match.wait_for_ready ? wait_for_unready(roster) : StartWait{};
  const auto present = static_cast<int>(std::ranges::count_if(roster, wants_to_play));
  wait.players_missing = std::max(std::max(settings.min_players, 1) - present, 0);
  if (wait.players_missing > 0) wait.what = Awaited::players;
  if (settings.hold_start) wait.what = Awaited::admin;
  return wait;
}

StartWait results_wait(const RoomSettings& settings, const Roster& roster) {
  return settings.match.wait_for_ready || settings.results_wait ? wait_for_unready(roster) : StartWait{};
}

bool players_have_map(const Roster& roster) {
  return std::ranges::all_of(roster,
                             [](const Seat& seat) { return seat.state != SeatState::playing || seat.has_map(); });
}

}  // namespace gridfire
