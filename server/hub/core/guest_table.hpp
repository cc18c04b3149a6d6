#pragma once

#include "server/hub/core/hub_config.hpp"
#include "server/hub/core/network_limits.hpp"

namespace gridfire {

/// One who has proved its address and named a server, and may therefore be relayed to and from that server alone.
struct RelayGuest {
  /// A smaller datagram counts as this many bytes, which also limits the packets.
  static constexpr std::size_t least_cost = 128;

  Route route;
  HubCode code;
  Instant came;
  Instant heard;
  Instant introduced;
  Allowance up;  ///< These two count bytes.
  Allowance down;

  /// Nothing goes to a guest who has stopped asking.
  [[nodiscard]] bool gone(Instant now) const { return now - heard > 15s; }
};

class GuestTable {
 public:
  explicit GuestTable(const HubConfig& config) : config_(config) {}

  /// Gives null for one that is `gone`.
  RelayGuest* at(const Address& address, Instant now);
  /// Adds the guest, or notes that it still asks. Gives null if there is no room.
  RelayGuest* admit(const Route& route, const HubCode& code, Instant now);
  /// Looks at a part of the guests, and frees those who are gone.
  void sweep(Instant now);

  [[nodiscard]] int size() const { return static_cast<int>(by_address_.size()); }

 private:
  void remove(const RelayGuest& guest);

  const HubConfig& config_;
  std::map<Address, RelayGuest> by_address_;
  Headcount<HubCode> per_server_;
  Headcount<Address> per_network_;
  Address swept_;
};

}  // namespace gridfire
