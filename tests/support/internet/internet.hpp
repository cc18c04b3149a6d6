#pragma once

#include <deque>
#include <map>

#include "common/net/faulty_link.hpp"

namespace gridfire {

/// What stands between a machine and the internet.
enum class Gateway : std::uint8_t { open, cone, symmetric, double_cone, carrier };
constexpr std::array<std::string_view, 5> gateway_names{"open", "cone", "symmetric", "double", "carrier"};

/// Whether punching can join two such networks. It cannot if one makes a port for each peer and the other filters.
bool can_be_direct(Gateway a, Gateway b);

/// A NAT that lets in only answers, and has no hairpin.
struct NatRouter {
  struct Flow {
    Address inner;
    Address remote;
    std::uint16_t port = 0;
    Instant used;
  };

  Address outer;
  NatRouter* upstream = nullptr;
  bool symmetric = false;
  std::vector<Flow> flows;
};

/// One UDP socket on a machine of its own.
struct Machine {
  Address address;
  NatRouter* router = nullptr;
  /// Behind a router, a firewall lets in only answers to this address.
  std::optional<Address> ipv6;
  std::map<Address, Instant> ipv6_flows;
  std::function<void(const Route&, ByteView)> receive = [](const Route&, ByteView) {};
};

/// Machines and routers on virtual time. Datagrams between networks pass `backbone`.
class Internet {
 public:
  explicit Internet(std::uint64_t seed) : backbone(seed, {.delay = 25ms}) {}

  /// Gives the router of a new home, or null for `open`.
  NatRouter* add_home(Gateway gateway);
  /// Without a router, the machine has a public address.
  Machine& add_machine(NatRouter* router = nullptr);
  void give_ipv6(Machine& machine);
  /// The provider gives the machine's network another public address, and its routers forget every flow.
  void renumber(Machine& machine);

  void send(Machine& from, const Address& to, ByteView datagram);
  /// Moves the time on, and delivers what has arrived.
  void advance(Duration time);

  Instant now{1h};
  Duration mapping_lifetime = 20s;
  FaultyLink backbone;
  std::size_t largest_datagram = 0;

 private:
  Address next_address(bool is_public);
  void deliver(NatRouter* network, const Route& route, ByteView datagram);
  Address translate(NatRouter& router, const Address& inner, const Address& remote);
  [[nodiscard]] bool is_in(const NatRouter* network, const Address& address) const;

  std::deque<NatRouter> routers_;
  std::deque<Machine> machines_;
  FaultyLink local_;  ///< A route's channel is the position of its network's router.
  std::uint16_t addresses_given_ = 0;
  std::uint16_t next_port_ = 20'000;
};

}  // namespace gridfire
