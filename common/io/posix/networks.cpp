#include "common/io/networks.hpp"

#include <ifaddrs.h>
#include <net/if.h>
#include <netinet/in.h>
#include <unistd.h>

#include <memory>

#include "common/io/native_socket.hpp"

namespace gridfire {

std::vector<LocalNetwork> local_networks() {
  ifaddrs* first = nullptr;
  if (getifaddrs(&first) != 0) return {};
  const std::unique_ptr<ifaddrs, void (*)(ifaddrs*)> list(first, freeifaddrs);

  std::vector<LocalNetwork> networks;
  for (const ifaddrs* entry = first; entry != nullptr; entry = entry->ifa_next) {
    if (entry->ifa_addr == nullptr || (entry->ifa_flags & (IFF_UP | IFF_LOOPBACK)) != IFF_UP) continue;
    if (entry->ifa_addr->sa_family != AF_INET && entry->ifa_addr->sa_family != AF_INET6) continue;
    LocalNetwork network{.address = address_from(entry->ifa_addr), .connected = (entry->ifa_flags & IFF_RUNNING) != 0};
    if (network.address.is_v4() && (entry->ifa_flags & IFF_BROADCAST) != 0) {
      // It is worked out from the mask, as an interface that was set up by hand often names none.
      const Address mask = address_from(entry->ifa_netmask);
      Address broadcast = network.address;
      for (int i = 12; i < 16; ++i) broadcast.ip[i] |= static_cast<std::uint8_t>(~mask.ip[i]);
      const bool has_room_for_one = mask.ip[15] < 0xfe;
      if (has_room_for_one) network.broadcast = broadcast;
    }
    networks.push_back(network);
  }
  return networks;
}

std::vector<Address> default_route_addresses() {
  constexpr int prefer_lasting_address = 2;  // IPV6_PREFER_SRC_PUBLIC. A temporary one would be gone in a day.
  std::vector<Address> found;
  // These are set aside for documentation, so only a default route leads to them. To connect a UDP socket picks its
  // route and its own address, and sends nothing.
  for (const char* text : {"203.0.113.1", "2001:db8:ffff::1"}) {
    const Address far = *Address::parse(text, 9);
    const int probe = socket(far.is_v4() ? AF_INET : AF_INET6, SOCK_DGRAM | SOCK_CLOEXEC, 0);
    if (probe < 0) continue;
    setsockopt(probe, IPPROTO_IPV6, IPV6_ADDR_PREFERENCES, &prefer_lasting_address, sizeof prefer_lasting_address);
    sockaddr_in6 storage{};
    auto* native = reinterpret_cast<sockaddr*>(&storage);
    auto size = static_cast<socklen_t>(write_native_address(far, !far.is_v4(), native));
    if (connect(probe, native, size) == 0 && getsockname(probe, native, &size) == 0) {
      found.push_back({.ip = address_from(native).ip});
    }
    close(probe);
  }
  return found;
}

}  // namespace gridfire
