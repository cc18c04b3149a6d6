#pragma once

#include "server/room/people/roster.hpp"
#include "server/sim/world.hpp"

namespace gridfire {

// Only a player who has a body and is not muted can signal, a few times in a row.

/// Shows the player's own side a place on its screen. It names no body, so it tells nothing that the player could not
/// see.
void send_ping(const Roster& roster, const World& world, Seat& from, Spot spot, Instant now);
/// Shows an emote to those who can see the player.
void send_emote(const Roster& roster, const World& world, Seat& from, int emote, Instant now);

/// Keeps everyone told of the health of their co-op party or their squad. Call it after each step.
void send_parties(const Roster& roster, const World& world);

}  // namespace gridfire
