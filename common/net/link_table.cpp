#include "common/net/link_table.hpp"

namespace gridfire {
namespace {

constexpr Duration half_open_lifetime = 4s;
/// At the most handshakes that the gate admits, each still has over a second to finish.
constexpr std::size_t max_half_open = 2048;

constexpr std::uint16_t place_of(std::uint32_t id) { return static_cast<std::uint16_t>(id); }

}  // namespace

LinkTable::LinkTable(std::size_t max_connections) : by_place_(max_connections + max_half_open) {
  for (std::size_t place = by_place_.size(); place > 0; --place) {
    free_places_.push_back(static_cast<std::uint16_t>(place - 1));
  }
}

Link* LinkTable::find(std::uint32_t id) const {
  Link* link = place_of(id) < by_place_.size() ? by_place_[place_of(id)].get() : nullptr;
  return link != nullptr && link->id == id ? link : nullptr;
}

Link* LinkTable::find(Peer peer) const {
  Link* link = peer.index < by_index_.size() ? by_index_[peer.index] : nullptr;
  return link != nullptr && link->peer == peer ? link : nullptr;
}

Link* LinkTable::find_half_open(const Route& route) const {
  const auto found = half_open_.find(route);
  return found == half_open_.end() ? nullptr : found->second;
}

std::uint32_t LinkTable::next_id(std::uint16_t random) const {
  return std::uint32_t{random} << 16 | free_places_.back();
}

Link& LinkTable::add_half_open(const ConnectionSetup& setup, const Route& route, const Origin& origin, Instant now) {
  free_places_.pop_back();
  Link& link = *(by_place_[place_of(setup.id)] = std::make_unique<Link>(setup, route, origin, now));
  half_open_[route] = &link;
  ids_by_age_.push_back(link.id);
  return link;
}

void LinkTable::establish(Link& link) {
  if (free_indices_.empty()) {
    free_indices_.push(static_cast<std::uint32_t>(by_index_.size()));
    by_index_.push_back(nullptr);
  }
  if (++serial_ == 0) ++serial_;
  link.peer = {.index = free_indices_.top(), .serial = serial_};
  free_indices_.pop();
  by_index_[link.peer.index] = &link;
  half_open_.erase(link.route);
  ++per_origin_[link.first_origin];
  link.initiation = Bytes();
  link.response = Bytes();
}

void LinkTable::remove(Link& link) {
  std::unique_ptr<Link> owned = std::move(by_place_[place_of(link.id)]);
  free_places_.push_back(place_of(link.id));
  if (link.half_open()) {
    half_open_.erase(link.route);
    return;
  }
  by_index_[link.peer.index] = nullptr;
  free_indices_.push(link.peer.index);
  if (--per_origin_[link.first_origin] == 0) per_origin_.erase(link.first_origin);
  removed_.push_back(std::move(owned));
}

Link* LinkTable::half_open_to_abandon(Instant now) {
  for (; !ids_by_age_.empty(); ids_by_age_.pop_front()) {
    Link* link = find(ids_by_age_.front());
    if (link == nullptr || !link->half_open()) continue;
    const bool expired = now - link->connection.last_heard() >= half_open_lifetime;
    return expired || half_open() >= max_half_open ? link : nullptr;
  }
  return nullptr;
}

std::size_t LinkTable::established_from(const Origin& origin) const {
  const auto found = per_origin_.find(origin);
  return found == per_origin_.end() ? 0 : found->second;
}

}  // namespace gridfire
