#pragma once

// One person can get 65,536 IPv6 origins for nothing, so the hub's limits count wider networks than a server's do.

#include <map>
#include <vector>

#include "common/hub/hub_packet.hpp"
#include "common/net/allowance.hpp"

namespace gridfire {

/// Gives the IPv4 address or the IPv6 /48, without the port.
inline Address network_of(const Address& address) {
  Address network{.ip = address.ip};
  if (!network.is_v4() && !network.is_loopback()) std::fill(network.ip.begin() + 6, network.ip.end(), 0);
  return network;
}

/// A rate limit for each network, in a fixed amount of memory. Networks whose keyed hashes collide share a limit, so
/// all of them together also have one.
class NetworkRates {
 public:
  static constexpr std::size_t buckets = 4096;

  NetworkRates(const Key& secret, const Allowance& each) : secret_(secret), by_hash_(buckets, each) {}

  Allowance& of(const Address& address) { return by_hash_[keyed_hash(secret_, {network_of(address).ip}) % buckets]; }

 private:
  Key secret_;
  std::vector<Allowance> by_hash_;
};

/// Counts things by a key, and forgets a key that has none.
template <class By>
class Headcount {
 public:
  [[nodiscard]] int of(const By& key) const {
    const auto found = counts_.find(key);
    return found == counts_.end() ? 0 : found->second;
  }
  void add(const By& key) { ++counts_[key]; }
  void remove(const By& key) {
    if (--counts_[key] == 0) counts_.erase(key);
  }

 private:
  std::map<By, int> counts_;
};

/// Calls `visit` for the next 1/32 of `table` after `cursor`, so that no packet waits for a walk of all of it. `visit`
/// may erase the entry that it is given.
template <class Value>
void sweep_part(std::map<Address, Value>& table, Address& cursor, const auto& visit) {
  for (std::size_t left = (table.size() + 31) / 32; left > 0 && !table.empty(); --left) {
    auto next = table.upper_bound(cursor);
    if (next == table.end()) next = table.begin();
    cursor = next->first;
    visit(next->second);
  }
}

}  // namespace gridfire
