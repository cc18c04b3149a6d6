#pragma once

#include <vector>

#include "common/net/allowance.hpp"
#include "common/net/plain_packet.hpp"

namespace gridfire {

/// Decides who may cost the server a handshake, in a fixed amount of memory.
class Gate {
 public:
  explicit Gate(const Entropy& entropy);

  /// Only one who receives at `address` can learn it. It lasts 10 to 20 seconds.
  [[nodiscard]] Cookie cookie(const Address& address, std::uint64_t nonce, Instant now) const;
  [[nodiscard]] bool accepts(ByteView offered, const Address& address, std::uint64_t nonce, Instant now) const;

  /// Counts one handshake against the limits, if both its host's and the server's have room.
  bool admit(const Address& address, Instant now);

 private:
  using Secret = std::array<std::uint8_t, 16>;

  Secret cookie_secret_;
  Secret table_secret_;
  Allowance all_;
  std::vector<Allowance> by_host_;  ///< By a keyed hash. Hosts that collide share a limit.
};

}  // namespace gridfire
