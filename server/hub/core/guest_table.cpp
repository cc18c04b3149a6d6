#include "server/hub/core/guest_table.hpp"

namespace gridfire {
namespace {

/// The burst is half a second's worth.
Allowance bytes_a_second(int rate) { return {.burst = rate / 2, .interval = Duration(1s) / rate}; }

}  // namespace

RelayGuest* GuestTable::at(const Address& address, Instant now) {
  const auto found = by_address_.find(address);
  return found == by_address_.end() || found->second.gone(now) ? nullptr : &found->second;
}

RelayGuest* GuestTable::admit(const Route& route, const HubCode& code, Instant now) {
  if (const auto found = by_address_.find(route.remote); found != by_address_.end()) {
    RelayGuest& guest = found->second;
    if (guest.code == code && !guest.gone(now)) {
      guest.heard = now;
      return &guest;
    }
    remove(guest);
  }
  const Address network = network_of(route.remote);
  if (size() >= config_.max_guests || per_server_.of(code) >= config_.guests_per_server ||
      (!network.is_loopback() && per_network_.of(network) >= config_.guests_per_network)) {
    return nullptr;
  }
  per_server_.add(code);
  per_network_.add(network);
  return &(by_address_[route.remote] = {.route = route,
                                        .code = code,
                                        .came = now,
                                        .heard = now,
                                        .up = bytes_a_second(config_.relay_rate / 4),
                                        .down = bytes_a_second(config_.relay_rate)});
}

void GuestTable::remove(const RelayGuest& guest) {
  const Address address = guest.route.remote;
  per_server_.remove(guest.code);
  per_network_.remove(network_of(address));
  by_address_.erase(address);
}

void GuestTable::sweep(Instant now) {
  sweep_part(by_address_, swept_, [&](const RelayGuest& guest) {
    if (guest.gone(now)) remove(guest);
  });
}

}  // namespace gridfire
