#include "server/runtime/ice_candidates.hpp"

#include <algorithm>

#include "common/core/error.hpp"
#include "common/io/udp_socket.hpp"

namespace gridfire {
namespace {

constexpr Duration lookup_interval = 60s;

/// Those of the default routes come first, since the others are often bridges for containers.
std::vector<Address> addresses_bound_by(const Address& bound) {
  if (!bound.is_unspecified()) return {bound};
  std::vector<Address> own = default_route_addresses();
  for (const LocalNetwork& network : local_networks()) {
    if (network.connected) own.push_back(network.address);
  }
  std::erase_if(own, [&](const Address& address) { return address.scope != 0 || (bound.is_v4() && !address.is_v4()); });
  for (Address& address : own) address.port = bound.port;
  return own;
}

}  // namespace

IceCandidates::IceCandidates(const Address& bound, std::string public_host, std::uint16_t public_port)
    : bound_(bound), public_host_(std::move(public_host)), public_port_(public_port) {
  if (const auto address = Address::parse(public_host_, public_port_)) {
    known_->public_addresses = {*address};
  } else if (!public_host_.empty()) {
    resolver_.emplace();
    look_up();
  }
}

void IceCandidates::look_up() const {
  known_->next_lookup = Instant::max();
  resolver_->post([known = known_, host = public_host_, port = public_port_] {
    std::vector<Address> found;
    Duration wait = lookup_interval;
    try {
      found = resolve(host, port);
    } catch (const Error&) {
      // The last answer stays in use.
      wait = 5s;
    }
    const std::lock_guard lock(known->mutex);
    if (!found.empty()) known->public_addresses = std::move(found);
    known->next_lookup = now() + wait;
  });
}

void IceCandidates::set_router(const Address& address) {
  const std::lock_guard lock(known_->mutex);
  known_->router = address;
}

std::vector<IceCandidate> IceCandidates::list() const {
  std::vector<IceCandidate> candidates;
  const auto add = [&](const Address& address) {
    if (std::ranges::count(candidates, address, &IceCandidate::address) == 0) candidates.push_back({address});
  };
  {
    const std::lock_guard lock(known_->mutex);
    if (resolver_ && now() >= known_->next_lookup) look_up();
    std::ranges::for_each(known_->public_addresses, add);
    if (known_->router) add(*known_->router);
  }
  std::ranges::for_each(addresses_bound_by(bound_), add);
  return candidates;
}

}  // namespace gridfire
