#pragma once

#include "server/room/people/roster.hpp"
#include "server/room/room_settings.hpp"

namespace gridfire {

/// Whether a match opens with a warm-up.
bool has_warm_up(const RoomSettings& settings);
/// Says what the warm-up waits for. Spectators and the idle hold nobody up, and start no match.
StartWait warm_up_wait(const RoomSettings& settings, const Roster& roster);
/// Says what the results wait for. If that is nothing, they go by the clock.
StartWait results_wait(const RoomSettings& settings, const Roster& roster);
/// Whether all who play have the present map.
bool players_have_map(const Roster& roster);

}  // namespace gridfire
