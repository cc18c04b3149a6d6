#pragma once

#include <span>

#include "common/io/udp_socket.hpp"
#include "server/runtime/settings.hpp"

namespace gridfire {

/// How far an invite carries, from the shortest to the farthest.
enum class InviteReach : std::uint8_t { this_machine, lan, internet };

struct Invitation {
  InviteReach reach = InviteReach::this_machine;
  /// With the key, and never with the password, since it goes into the log.
  Invite invite;
};

/// The ways to a server that listens on `bound`, best first; at least one.
std::vector<Invitation> invitations_for(const ServerSettings& settings, const Address& bound, const PublicKey& key,
                                        std::span<const LocalNetwork> networks);

/// The address that reaches the server from its own machine.
Address address_from_inside(const Address& bound);

std::string describe(const Invitation& invitation);

/// What the host must still do about its firewall and router, if anything.
std::vector<std::string> hosting_advice(const ServerSettings& settings, const Address& bound, const Invitation& best);

}  // namespace gridfire
