#pragma once

#include <vector>

#include "common/core/origin.hpp"
#include "common/net/handshake/identity.hpp"
#include "common/protocol/messages.hpp"

namespace gridfire {

/// Why someone whom an admin could let in was turned away.
enum class HoldReason : std::uint8_t { kicked, new_here, locked, not_allowed, full };

struct HeldOut {
  std::int64_t number = 0;  ///< It is of the same series as the seats' numbers.
  PlayerName name;
  Identity identity{};
  Origin origin;
  HoldReason reason = HoldReason::new_here;
  bool exposed = false;  ///< See `IdentityProof`.
};

/// What moderators see of the way into a room. The host keeps it.
struct Door {
  /// Past this many, the oldest is forgotten.
  static constexpr std::size_t most_held_out = 64;

  bool locked = false;
  std::vector<HeldOut> held_out;  ///< Oldest first.
};

}  // namespace gridfire
