#include "server/runtime/invitation.hpp"

#include <algorithm>
#include <map>

namespace gridfire {
namespace {

std::vector<std::string> hosting_advice(const ServerSettings& settings, const ServerEndpoint& server,
                                        const Invitation& best) {
  const Address& bound = server.bound;
  std::vector<std::string> advice;
  if (!settings.host.password.empty()) {
    advice.emplace_back("Players also need the password, which is left out of the invite here");
  } else {
    advice.emplace_back("There is no password: the server is open to anyone who can reach it (see --password)");
  }
  if (bound.is_loopback()) return advice;

  const std::string ports = fmt::format("UDP port {}", bound.port) +
                            (server.page_port ? fmt::format(" and TCP port {}", *server.page_port) : "");
  advice.push_back(fmt::format("If there is a firewall, let {} through, as in: sudo ufw allow {}/udp{}", ports,
                               bound.port,
                               server.page_port ? fmt::format(" && sudo ufw allow {}/tcp", *server.page_port) : ""));
  if (best.reach != InviteReach::internet && !settings.upnp && !settings.hub) {
    advice.push_back(
        fmt::format("For friends on the internet, add --upnp or --hub; or have your router forward {} to "
                    "this machine, and give the router's address with --public-address",
                    ports));
  }
  return advice;
}

/// This machine's addresses that others could dial, the likeliest first.
std::vector<Address> ranked_addresses(std::span<const LocalNetwork> networks, std::span<const Address> routed) {
  std::multimap<std::array<bool, 4>, Address> ranked;
  for (const LocalNetwork& network : networks) {
    const Address& own = network.address;
    // A link-local address means nothing on another machine.
    if (own.scope != 0) continue;
    // Within each kind IPv4 comes first, since every friend has that.
    ranked.insert({{std::ranges::count(routed, own) == 0, !network.connected, !own.is_v4(), own.is_private()}, own});
  }
  std::vector<Address> addresses;
  addresses.reserve(ranked.size());
  for (const auto& [rank, address] : ranked) addresses.push_back(address);
  return addresses;
}

}  // namespace

InviteReach reach_of(const Address& address) {
  return address.is_loopback()  ? InviteReach::this_machine
         : address.is_private() ? InviteReach::lan
                                : InviteReach::internet;
}

Address address_from_inside(const Address& bound) {
  return bound.is_unspecified() ? Address::loopback(bound.port) : bound;
}

Invite ServerEndpoint::invite_at(const std::string& host, std::uint16_t port) const {
  Invite invite{.host = host, .port = port, .key = key};
  if (page_port && page_port != bound.port) invite.page = Invite{.host = host, .port = *page_port}.link();
  return invite;
}

std::vector<Invitation> invitations_for(const ServerSettings& settings, const ServerEndpoint& server,
                                        std::span<const LocalNetwork> networks, std::span<const Address> routed) {
  const Address& bound = server.bound;
  std::vector<Invitation> found;
  const auto add = [&](const std::string& host, std::uint16_t port) {
    const std::optional<Address> address = Address::parse(host);
    found.push_back({address ? reach_of(*address) : InviteReach::internet, server.invite_at(host, port)});
  };
  if (!settings.public_host.empty()) add(settings.public_host, settings.public_port.value_or(bound.port));
  if (!settings.public_page.empty()) found.back().invite.page = settings.public_page;

  if (bound.is_unspecified()) {
    for (const Address& own : ranked_addresses(networks, routed)) {
      if (own.is_v4() || !bound.is_v4()) add(own.ip_string(), bound.port);
    }
  }
  if (found.empty() || !bound.is_unspecified()) add(address_from_inside(bound).ip_string(), bound.port);

  constexpr std::size_t most_shown = 4;
  found.resize(std::min(found.size(), most_shown));
  return found;
}

void log_invitation(Invitation invitation, bool has_page, const ServerLog& log) {
  constexpr std::array audiences{"this machine only", "your LAN", "the internet"};
  const char* audience = audiences[static_cast<std::size_t>(invitation.reach)];
  invitation.invite.password.clear();
  log.info("invite", "Invite for {}: {}", audience, invitation.invite.to_string());
  if (has_page) log.info("link", "Link for {}: {}", audience, invitation.invite.link());
}

Invitation log_invitations(const ServerSettings& settings, const ServerEndpoint& server, const ServerLog& log) {
  const std::vector<Invitation> invitations =
      server.bound.is_unspecified() ? invitations_for(settings, server, local_networks(), default_route_addresses())
                                    : invitations_for(settings, server, {});
  for (const std::string& advice : hosting_advice(settings, server, invitations.front())) {
    log.write(Severity::info, "advice", advice);
  }
  for (const Invitation& invitation : invitations) log_invitation(invitation, server.page_port.has_value(), log);
  return invitations.front();
}

}  // namespace gridfire
