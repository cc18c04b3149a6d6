#pragma once

#include "common/protocol/messages.hpp"
#include "server/sim/match.hpp"

namespace gridfire {

/// Sees all that a room does to its matches, in order. A replay is made this way.
class MatchWatcher {
 public:
  virtual ~MatchWatcher() = default;
  virtual void started(const MatchSetup& /*setup*/, ByteView /*bundle*/) {}
  virtual void ordered(const Order& /*order*/) {}
  /// The room calls this after each tick, with the inputs as they were applied.
  virtual void stepped(const Match& /*match*/, std::span<const Input> /*inputs*/) {}
  /// The room calls this on each tick that the match sits out, as in a pause.
  virtual void stood_still() {}
  /// Gets introductions, the match state, the leaders, the feed and public chat, as they change.
  virtual void published(const ServerMessage& /*message*/) {}
};

}  // namespace gridfire
