#pragma once

#include <optional>
#include <vector>

#include "common/core/address.hpp"

namespace gridfire {

struct LocalNetwork {
  Address address;                   ///< This machine's.
  std::optional<Address> broadcast;  ///< For IPv4 networks that have one.
  bool connected = true;             ///< False for a bridge with nothing on it, or an adapter with no cable.
};

/// Gives nothing for IPv6, or for a network too small to have one.
std::optional<Address> broadcast_address(const Address& own, int prefix_bits);

/// The networks that this machine is on, without loopback.
std::vector<LocalNetwork> local_networks();

/// The addresses from which this machine would reach the internet: at most one for IPv4, then one for IPv6. It reads
/// the routing table and sends nothing.
std::vector<Address> default_route_addresses();

}  // namespace gridfire
