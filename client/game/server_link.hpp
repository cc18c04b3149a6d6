#pragma once

#include <functional>

#include "common/core/bytes.hpp"
#include "common/core/time.hpp"

namespace gridfire {

/// Carries datagrams between the game and one server. No call waits, and neither does the destructor, though what was
/// sent before it is still delivered.
class ServerLink {
 public:
  using Receiver = std::function<void(ByteView datagram, Instant arrival)>;

  virtual ~ServerLink() = default;

  /// Returns whether the server has been found or has started. Only then may the other calls be made. Throws `Error`
  /// if that failed, or if the game's own server has stopped since.
  virtual bool ready() = 0;
  virtual void send(ByteView datagram, Instant now) = 0;
  /// Hands over what has come. No arrival is later than `now`.
  virtual void receive(Instant now, const Receiver& receiver) = 0;
  /// Returns whether the game came from a hub over plain HTTP, where the player's identity could be stolen.
  [[nodiscard]] virtual bool exposes_identity() const { return false; }
  /// Returns whether datagrams go by way of a hub at present.
  [[nodiscard]] virtual bool relayed() const { return false; }
};

}  // namespace gridfire
