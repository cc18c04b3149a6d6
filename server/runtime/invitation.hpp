#pragma once

#include <span>

#include "common/io/networks.hpp"
#include "server/settings/settings.hpp"

namespace gridfire {

/// How far an invite carries, from the shortest to the farthest.
enum class InviteReach : std::uint8_t { this_machine, lan, internet };

InviteReach reach_of(const Address& address);

struct Invitation {
  InviteReach reach = InviteReach::this_machine;
  Invite invite;
};

/// Where a server listens, and how to know it.
struct ServerEndpoint {
  Address bound;
  PublicKey key{};
  std::optional<std::uint16_t> page_port;  ///< This is set if it serves the page.

  /// `port` is the UDP port as seen from `host`. A router or Docker is taken to map both ports alike.
  [[nodiscard]] Invite invite_at(const std::string& host, std::uint16_t port) const;
};

/// The ways to a server, best first; at least one. `routed` are the addresses of the default routes. They come before
/// those of other `networks`, which are often bridges for containers, and are never left out.
std::vector<Invitation> invitations_for(const ServerSettings& settings, const ServerEndpoint& server,
                                        std::span<const LocalNetwork> networks, std::span<const Address> routed = {});

/// Logs the invitations, and what the person who hosts must still do about a firewall or a router. Returns the best.
Invitation log_invitations(const ServerSettings& settings, const ServerEndpoint& server, const ServerLog& log);
/// Logs the `gridfire://` form, and then the link if the server has a page. Neither has the password.
void log_invitation(Invitation invitation, bool has_page, const ServerLog& log);

/// The address that reaches the server from its own machine.
Address address_from_inside(const Address& bound);

}  // namespace gridfire
