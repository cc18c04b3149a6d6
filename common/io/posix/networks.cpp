#include "common/io/networks.hpp"

#include <ifaddrs.h>
#include <net/if.h>
#include <netinet/in.h>

#include <bit>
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
      const in_addr mask = reinterpret_cast<const sockaddr_in*>(entry->ifa_netmask)->sin_addr;
      network.broadcast = broadcast_address(network.address, std::popcount(mask.s_addr));
    }
    networks.push_back(network);
  }
  return networks;
}

}  // namespace gridfire
