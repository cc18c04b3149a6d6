#pragma once

#include <string>
#include <vector>

#include "common/core/address.hpp"

namespace gridfire {

struct IceCandidate {
  Address address;
  bool relay = false;  ///< The browser uses it only where no other works.
};

/// All that a browser needs to open a data channel. None of it is secret.
struct ChannelAccess {
  std::string fingerprint;  ///< The SHA-256 of the DTLS certificate, as SDP writes it.
  std::string ufrag = "gridfire";
  std::string password;
  std::uint16_t port = 0;                ///< The UDP port that the server is bound to.
  std::vector<IceCandidate> candidates;  ///< The best is first.
};

/// Gives the object `webrtc` of server.json. An `asker` on the internet is not told private addresses.
std::string to_json(const ChannelAccess& access, const Address& asker);

}  // namespace gridfire
