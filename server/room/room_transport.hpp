#pragma once

#include "common/net/listener.hpp"
#include "common/protocol/messages.hpp"

namespace gridfire {

struct Seat;

/// What a room needs from the owner of its players' connections. A room of bots calls none of these.
struct RoomTransport {
  /// Sends one packet with an unreliable payload.
  std::function<PacketNumber(Peer, ByteView payload)> send;
  /// Sends the reliable data that is waiting.
  std::function<void(Peer)> flush;
  /// Ends the connection. The room has let go of it by then.
  std::function<void(Peer, const Disconnect&)> close;
  /// The room calls this just before it lets a connected person go, for whatever reason.
  std::function<void(const Seat&)> departs = [](const Seat&) {};
};

}  // namespace gridfire
