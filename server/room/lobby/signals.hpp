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

/// Keeps everyone told of the health of a co-op party.
class PartyHealth {
 public:
  /// Call it after each step.
  void update(const Roster& roster, const World& world);

 private:
  PartyState state_;
  std::uint32_t version_ = 0;
};

}  // namespace gridfire
