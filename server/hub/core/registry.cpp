#include "server/hub/core/registry.hpp"

#include <tuple>

#include "common/core/origin.hpp"
#include "common/net/fields.hpp"

namespace gridfire {
namespace {

constexpr Duration registration_lifetime = 30s;

}  // namespace

DirectWays Registration::ways_for(const Address& guest) const {
  const Address& seen = route.remote;
  const bool neighbour = Origin(guest) == Origin(seen) || (guest.is_private() && seen.is_private());
  DirectWays ways;
  const auto offer = [&](const Address& way) {
    if (way.is_unspecified() || way.port == 0 || std::ranges::count(ways, way) > 0) return;
    if (way.is_loopback() ? guest.is_loopback() && seen.is_loopback() : neighbour || !way.is_private())
      ways.try_push_back(way);
  };
  offer(seen);
  for (const Address& way : report.ways) offer(way);
  return ways;
}

HubCode Registry::code_of(const PublicKey& key, std::uint32_t slot) const {
  std::array<std::uint8_t, 4> slot_bytes{};
  FieldWriter(slot_bytes).number(slot, slot_bytes.size());
  return HubCode::issue(keyed_hash(config_.secret, {key, slot_bytes}));
}

Registration* Registry::at(const Address& address) {
  const auto found = by_address_.find(address);
  return found == by_address_.end() ? nullptr : &found->second;
}

Registration* Registry::with(const HubCode& code) {
  const auto found = by_code_.find(code);
  return found == by_code_.end() ? nullptr : found->second;
}

bool Registry::has_room_for(const Address& address) const {
  return size() < config_.max_servers &&
         (address.is_loopback() || per_network_.of(network_of(address)) < config_.servers_per_network);
}

Registration& Registry::add(const Registration& server) {
  Registration& added = by_address_.emplace(server.route.remote, server).first->second;
  by_code_[added.code] = &added;
  per_network_.add(network_of(added.route.remote));
  return added;
}

void Registry::remove(const Registration& server) {
  const Address address = server.route.remote;
  set_listed(server, false);
  per_network_.remove(network_of(address));
  by_code_.erase(server.code);
  by_address_.erase(address);
}

void Registry::set_listed(const Registration& server, bool listed) {
  if (listed == server.listed) return;
  const Address network = network_of(server.route.remote);
  if (listed) {
    listed_[server.code] = &server;
    listed_per_network_.add(network);
  } else {
    listed_.erase(server.code);
    listed_per_network_.remove(network);
  }
}

void Registry::take_report(Registration& server, const ServerReport& report, Instant now) {
  const Address network = network_of(server.route.remote);
  const bool room = listed() < config_.max_listed &&
                    (network.is_loopback() || listed_per_network_.of(network) < config_.listed_per_network);
  const bool in_list = report.listed && (server.listed || room);
  set_listed(server, in_list);
  server.listed = in_list;
  server.report = report;
  server.heard = now;
}

void Registry::sweep(Instant now, const std::function<void(const Registration&)>& expired) {
  sweep_part(by_address_, swept_, [&](const Registration& server) {
    if (now - server.heard > registration_lifetime) expired(server);
  });
}

std::vector<HubListEntry> Registry::list() const {
  struct Place {
    int among_neighbours = 0;
    const Registration* server = nullptr;
  };
  std::vector<Place> places;
  places.reserve(listed_.size());
  for (const auto& [code, server] : listed_) places.push_back({.server = server});
  const auto rank_of = [](const Place& place) {
    return std::tuple(place.among_neighbours, -place.server->report.summary.players, place.server->code);
  };
  std::ranges::sort(places, {}, rank_of);
  std::map<Address, int> seen;
  for (Place& place : places) place.among_neighbours = seen[network_of(place.server->route.remote)]++;
  std::ranges::sort(places, {}, rank_of);

  std::vector<HubListEntry> entries;
  entries.reserve(places.size());
  for (const auto& [rank, server] : places)
    entries.push_back({server->code, server->report.summary, server->report.round_trip_ms});
  return entries;
}

}  // namespace gridfire
