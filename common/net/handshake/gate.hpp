#pragma once

#include <vector>

#include "common/core/origin.hpp"
#include "common/net/allowance.hpp"
#include "common/net/handshake/plain_packet.hpp"

namespace gridfire {

/// Decides who may cost the server a handshake, in a fixed amount of memory.
class Gate {
 public:
  /// One origin may make `crowd` handshakes at once, or 64 if that is more.
  explicit Gate(const Entropy& entropy, int crowd = 0);

  /// Only one who receives on `route` can learn the cookie. It lasts 10 to 20 seconds.
  [[nodiscard]] Cookie cookie(const Route& route, std::uint64_t nonce, Instant now) const;
  [[nodiscard]] bool accepts(ByteView offered, const Route& route, std::uint64_t nonce, Instant now) const;

  /// Counts one handshake against the limits, if both its origin's and the server's have room.
  bool admit(const Origin& origin, Instant now);

 private:
  using Secret = std::array<std::uint8_t, 16>;

  Secret cookie_secret_;
  Secret table_secret_;
  Allowance all_;
  std::vector<Allowance> by_origin_;  ///< By a keyed hash. Origins that collide share a limit.
};

}  // namespace gridfire
