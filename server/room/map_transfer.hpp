#pragma once

#include "server/room/live_match.hpp"
#include "server/room/people/roster.hpp"
#include "server/room/room_transport.hpp"

namespace gridfire {

/// Offers the present match's map. The client gets no snapshots until it replies that it has it.
/// A client that has yet to answer an earlier offer is left without, and must be offered it again.
void offer_map(Client& client, const LiveMatch& live);
void take_map_reply(Client& client, const MapReply& reply, Epoch present);
/// Queues the next part of each download. `tick` counts the calls.
void send_map_chunks(const Roster& roster, const LiveMatch& live, const RoomTransport& transport, std::int64_t tick);

}  // namespace gridfire
