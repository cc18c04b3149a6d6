#include "tests/support/internet/internet.hpp"

#include <algorithm>

namespace gridfire {

bool can_be_direct(Gateway a, Gateway b) {
  const auto scatters = [](Gateway gateway) { return gateway == Gateway::symmetric || gateway == Gateway::carrier; };
  return a == Gateway::open || b == Gateway::open || (!scatters(a) && !scatters(b));
}

Address Internet::next_address(bool is_public) {
  ++addresses_given_;
  const auto high = static_cast<std::uint8_t>(addresses_given_ >> 8);
  const auto low = static_cast<std::uint8_t>(addresses_given_);
  return is_public ? Address::v4({203, 0, high, low}) : Address::v4({10, 0, high, low});
}

NatRouter* Internet::add_home(Gateway gateway) {
  if (gateway == Gateway::open) return nullptr;
  NatRouter* edge = &routers_.emplace_back(NatRouter{
      .outer = next_address(true), .symmetric = gateway == Gateway::symmetric || gateway == Gateway::carrier});
  if (gateway == Gateway::cone || gateway == Gateway::symmetric) return edge;
  return &routers_.emplace_back(NatRouter{.outer = next_address(false), .upstream = edge});
}

Machine& Internet::add_machine(NatRouter* router) {
  Machine& machine = machines_.emplace_back(Machine{.address = next_address(router == nullptr), .router = router});
  machine.address.port = default_port;
  return machine;
}

void Internet::give_ipv6(Machine& machine) {
  machine.ipv6 = {.ip = {0x20, 0x01, 0x0d, 0xb8, machine.address.ip[14], machine.address.ip[15]},
                  .port = machine.address.port};
}

void Internet::renumber(Machine& machine) {
  Address* outermost = &machine.address;
  for (NatRouter* router = machine.router; router != nullptr; router = router->upstream) {
    router->flows.clear();
    outermost = &router->outer;
  }
  outermost->ip = next_address(true).ip;
}

bool Internet::is_in(const NatRouter* network, const Address& address) const {
  return std::ranges::any_of(
      machines_, [&](const Machine& machine) { return machine.router == network && machine.address.ip == address.ip; });
}

Address Internet::translate(NatRouter& router, const Address& inner, const Address& remote) {
  std::erase_if(router.flows, [&](const NatRouter::Flow& flow) { return now - flow.used > mapping_lifetime; });
  auto flow =
      std::ranges::find_if(router.flows, [&](const auto& old) { return old.inner == inner && old.remote == remote; });
  if (flow == router.flows.end()) {
    const auto sibling = std::ranges::find(router.flows, inner, &NatRouter::Flow::inner);
    const std::uint16_t port = router.symmetric || sibling == router.flows.end() ? ++next_port_ : sibling->port;
    flow = router.flows.insert(router.flows.end(), {inner, remote, port});
  }
  flow->used = now;
  return {.ip = router.outer.ip, .port = flow->port};
}

void Internet::send(Machine& from, const Address& to, ByteView datagram) {
  largest_datagram = std::max(largest_datagram, datagram.size());
  if (!to.is_v4()) {
    from.ipv6_flows[to] = now;
    if (from.ipv6) backbone.send({*from.ipv6, to}, datagram, now);
    return;
  }
  Address source = from.address;
  for (NatRouter* router = from.router; router != nullptr; router = router->upstream) {
    if (router->outer.ip == to.ip) return;
    if (is_in(router, to)) {
      const auto position =
          std::ranges::find(routers_, router, [](NatRouter& each) { return &each; }) - routers_.begin();
      return local_.send({source, to, Carrier::udp, static_cast<std::uint32_t>(position)}, datagram, now);
    }
    source = translate(*router, source, to);
  }
  backbone.send({source, to}, datagram, now);
}

void Internet::deliver(NatRouter* network, const Route& route, ByteView datagram) {
  for (Machine& machine : machines_) {
    if (machine.router == network && machine.address == route.local) return machine.receive({route.remote}, datagram);
    if (machine.ipv6 != route.local) continue;
    const auto flow = machine.ipv6_flows.find(route.remote);
    if (machine.router == nullptr || (flow != machine.ipv6_flows.end() && now - flow->second <= mapping_lifetime))
      machine.receive({route.remote}, datagram);
    return;
  }
  for (NatRouter& router : routers_) {
    if (router.upstream != network || router.outer.ip != route.local.ip) continue;
    for (const NatRouter::Flow& flow : router.flows) {
      if (flow.port == route.local.port && flow.remote == route.remote && now - flow.used <= mapping_lifetime)
        return deliver(&router, {route.remote, flow.inner}, datagram);
    }
  }
}

void Internet::advance(Duration time) {
  now += time;
  backbone.deliver(now, [this](const Route& route, ByteView datagram) { deliver(nullptr, route, datagram); });
  local_.deliver(now,
                 [this](const Route& route, ByteView datagram) { deliver(&routers_[route.channel], route, datagram); });
}

}  // namespace gridfire
