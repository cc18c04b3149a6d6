#pragma once

#include "common/core/time.hpp"
#include "common/hub/hub_packet.hpp"
#include "server/webrtc/stun.hpp"

namespace gridfire {

/// How a browser, which can send the hub nothing but ICE's checks, names its server and proves its address. Neither
/// needs any state.
///
/// The hub gives the page a ticket as the ICE username. To a check that bears one, it replies with a binding request
/// that has no credentials. RFC 8489 section 9.1.3 makes the browser refuse that, and the refusal repeats the
/// transaction id, which is a cookie.
class BrowserChecks {
 public:
  /// Tickets follow from the `lasting` secret, so they outlive a restart.
  BrowserChecks(const Key& lasting, const Key& fresh) : lasting_(lasting), fresh_(fresh) {}

  [[nodiscard]] std::string ticket(const HubCode& code) const;
  /// Gives the code if the check has a true ticket.
  [[nodiscard]] std::optional<HubCode> named_by(const StunMessage& check) const;

  /// It is shorter than any check that has a ticket.
  ByteView challenge(const Address& browser, const HubCode& code, Instant now, StunBuffer& buffer) const;
  /// Gives the code if this answers a challenge that went to `browser` lately.
  [[nodiscard]] std::optional<HubCode> proved_by(ByteView datagram, const Address& browser, Instant now) const;

 private:
  using Transaction = std::array<std::uint8_t, 12>;

  [[nodiscard]] Transaction transaction(const Address& browser, const HubCode& code, Instant now) const;

  Key lasting_;
  Key fresh_;
};

}  // namespace gridfire
