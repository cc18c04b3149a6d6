#pragma once

#include "common/core/time.hpp"
#include "common/hub/hub_packet.hpp"
#include "server/webrtc/stun.hpp"

namespace gridfire {

/// How a browser, which can send the hub nothing but ICE's checks, names its server and proves its address. Neither
/// needs any state.
///
/// The hub gives the page a ticket. The page makes the server's ICE username of that, the name of its visit, and the
/// browser's own ICE password. So the hub can reply to a check with a check of its own, whose transaction id is a
/// cookie. A signed success is consent to receive, as in RFC 7675.
class BrowserChecks {
 public:
  /// Tickets follow from the `lasting` secret, so they outlive a restart.
  BrowserChecks(const Key& lasting, const Key& fresh) : lasting_(lasting), fresh_(fresh) {}

  [[nodiscard]] std::string ticket(const HubCode& code) const;
  /// Gives the code if the check has a true ticket.
  [[nodiscard]] std::optional<HubCode> named_by(const StunMessage& check) const;

  /// Gives the hub's own check. It is never longer than the browser's, and is empty if it would have to be.
  ByteView challenge(const StunMessage& check, const Address& browser, const HubCode& code, Instant now,
                     StunBuffer& buffer) const;
  /// Gives the code if this accepts a challenge that went to `browser` lately.
  [[nodiscard]] std::optional<HubCode> proved_by(const StunMessage& answer, const Address& browser, Instant now) const;

 private:
  using Transaction = std::array<std::uint8_t, 12>;

  [[nodiscard]] Transaction transaction(const Address& browser, const HubCode& code, Instant now) const;

  Key lasting_;
  Key fresh_;
};

}  // namespace gridfire
