#pragma once

#include <span>

#include "common/io/networks.hpp"
#include "server/settings/settings.hpp"

namespace gridfire {

/// How far an invite carries, from the shortest to the farthest.
enum class InviteReach : std::uint8_t { this_machine, lan, internet };

struct Invitation {
  InviteReach reach = InviteReach::this_machine;
  /// It has the key but never the password, since it goes into the log.
  Invite invite;
};

/// The ways to a server that listens on `bound`, best first; at least one. `routed` are the addresses of the default
/// routes. They come before those of other `networks`, which are often bridges for containers, and are never left out.
std::vector<Invitation> invitations_for(const ServerSettings& settings, const Address& bound, const PublicKey& key,
                                        std::span<const LocalNetwork> networks, std::span<const Address> routed = {});

/// Logs the invitations, and what the person who hosts must still do about a firewall or a router. Returns the best.
Invite log_invitations(const ServerSettings& settings, const Address& bound, const PublicKey& key,
                       const ServerLog& log);

/// The address that reaches the server from its own machine.
Address address_from_inside(const Address& bound);

std::string describe(const Invitation& invitation);

}  // namespace gridfire
