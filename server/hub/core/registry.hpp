#pragma once

#include "server/hub/core/hub_config.hpp"
#include "server/hub/core/network_limits.hpp"

namespace gridfire {

/// A server that has proved its key and its address.
struct Registration {
  Route route;
  HubCode code;
  PublicKey key{};
  HandshakeHash handshake{};
  decltype(Enrolment::run) run{};
  HubSession session;
  ServerReport report;
  bool listed = false;  ///< It has asked to be, and there was room.
  Instant heard;
  /// Another server has wanted its code since then. A report that is `heard` later keeps the code.
  std::optional<Instant> contested;
  Allowance notes{.burst = 16, .interval = 200ms};

  /// Gives the addresses that `guest` could use. Private ones are only for its neighbours.
  [[nodiscard]] DirectWays ways_for(const Address& guest) const;
};

/// The hub's servers, by address and by code.
class Registry {
 public:
  explicit Registry(const HubConfig& config) : config_(config) {}

  /// Nobody without the hub's secret can work a code out, and so nobody can search for a key that has another's.
  [[nodiscard]] HubCode code_of(const PublicKey& key, std::uint32_t slot) const;

  Registration* at(const Address& address);
  Registration* with(const HubCode& code);

  [[nodiscard]] bool has_room_for(const Address& address) const;
  /// Neither its address nor its code may be taken.
  Registration& add(const Registration& server);
  void remove(const Registration& server);
  void take_report(Registration& server, const ServerReport& report, Instant now);
  /// Looks at a part of the servers, and calls `expired` for each that has fallen silent. That must remove it.
  void sweep(Instant now, const std::function<void(const Registration&)>& expired);

  /// Every network's best server comes before any network's second, and then those with the most players.
  [[nodiscard]] std::vector<HubListEntry> list() const;

  [[nodiscard]] int size() const { return static_cast<int>(by_address_.size()); }
  [[nodiscard]] int listed() const { return static_cast<int>(listed_.size()); }

 private:
  void set_listed(const Registration& server, bool listed);

  const HubConfig& config_;
  std::map<Address, Registration> by_address_;
  std::map<HubCode, Registration*> by_code_;
  std::map<HubCode, const Registration*> listed_;
  Headcount<Address> per_network_;
  Headcount<Address> listed_per_network_;
  Address swept_;
};

}  // namespace gridfire
