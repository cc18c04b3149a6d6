#include "server/runtime/invitation.hpp"

namespace gridfire {

Address address_from_inside(const Address& bound) {
  return bound.is_unspecified() ? Address::loopback(bound.port) : bound;
}

std::vector<Invitation> invitations_for(const ServerSettings& settings, const Address& bound, const PublicKey& key,
                                        std::span<const LocalNetwork> networks) {
  std::vector<Invitation> found;
  const auto add = [&](const std::string& host, std::uint16_t port) {
    const std::optional<Address> address = Address::parse(host);
    const InviteReach reach = !address || !address->is_private() ? InviteReach::internet
                              : address->is_loopback()           ? InviteReach::this_machine
                                                                 : InviteReach::lan;
    found.push_back({reach, {.host = host, .port = port, .key = key}});
  };
  if (!settings.public_host.empty()) add(settings.public_host, settings.public_port.value_or(bound.port));

  if (bound.is_unspecified()) {
    // IPv4 first, since every friend has that. A link-local address means nothing on another machine.
    for (const bool v4 : {true, false}) {
      for (const LocalNetwork& network : networks) {
        const Address& own = network.address;
        if (own.is_v4() == v4 && own.scope == 0 && (v4 || !bound.is_v4())) add(own.ip_string(), bound.port);
      }
    }
  }
  if (found.empty() || !bound.is_unspecified()) add(address_from_inside(bound).ip_string(), bound.port);

  constexpr std::size_t most_shown = 4;
  found.resize(std::min(found.size(), most_shown));
  return found;
}

std::string describe(const Invitation& invitation) {
  constexpr std::array audiences{"this machine only", "your LAN", "the internet"};
  return fmt::format("Invite for {}: {}", audiences[static_cast<std::size_t>(invitation.reach)],
                     invitation.invite.to_string());
}

std::vector<std::string> hosting_advice(const ServerSettings& settings, const Address& bound, const Invitation& best) {
  std::vector<std::string> advice;
  if (!settings.host.password.empty()) {
    advice.emplace_back("Players also need the password, which is left out of the invite here");
  } else {
    advice.emplace_back("There is no password: the server is open to anyone who can reach it (see --password)");
  }
  if (bound.is_loopback()) return advice;

  advice.push_back(
      fmt::format("If there is a firewall, let UDP port {0} through, as in: sudo ufw allow {0}/udp", bound.port));
  if (best.reach != InviteReach::internet && !settings.upnp) {
    advice.push_back(
        fmt::format("For friends on the internet, add --upnp; or have your router forward UDP port {} to "
                    "this machine, and give the router's address with --public-address",
                    bound.port));
  }
  return advice;
}

}  // namespace gridfire
