#include "server/webrtc/channel_table.hpp"

#include <algorithm>
#include <span>

namespace gridfire {
namespace {

/// A browser among more neighbours than this may have to wait for its next check to be found on a new port.
constexpr std::size_t most_searched = 256;

template <class Index, class Lookup>
ChannelTable::Entry* entry_in(const Index& index, const Lookup& lookup) {
  const auto found = index.find(lookup);
  return found == index.end() ? nullptr : found->second;
}

}  // namespace

ChannelTable::Entry& ChannelTable::add(const ChannelPath& path, const DtlsContext& context,
                                       const ChannelServices& services, Instant now) {
  while (by_id_.contains(++last_id_)) continue;
  Entry& entry = by_id_.try_emplace(last_id_, last_id_, path, context, services, now).first->second;
  by_route_[path.route] = &entry;
  by_origin_[path.origin].push_back(&entry);
  vacant_.insert(last_id_);
  return entry;
}

void ChannelTable::name(Entry& entry, VisitId visit) {
  if (entry.visit == 0 && visit != 0 && by_visit_.try_emplace(visit, &entry).second) entry.visit = visit;
}

void ChannelTable::review(Entry& entry) {
  const DataChannel& channel = entry.channel;
  if (const bool vacant = !channel.carries_connection() && !channel.ended(); vacant != entry.vacant) {
    entry.vacant = vacant;
    if (vacant) {
      vacant_.insert(channel.id());
    } else {
      vacant_.erase(channel.id());
    }
  }
  if (channel.ended()) {
    unlist_route(entry);
    by_visit_.erase(entry.visit);
    const auto neighbours = by_origin_.find(entry.first_origin);
    std::erase(neighbours->second, &entry);
    if (neighbours->second.empty()) by_origin_.erase(neighbours);
    by_id_.erase(channel.id());
  } else if (channel.path().route != entry.listed_route) {
    unlist_route(entry);
    entry.listed_route = channel.path().route;
    by_route_[entry.listed_route] = &entry;
  }
}

/// A router may have given the port to another browser meanwhile.
void ChannelTable::unlist_route(const Entry& entry) {
  if (on_route(entry.listed_route) == &entry) by_route_.erase(entry.listed_route);
}

void ChannelTable::for_each(const std::function<void(DataChannel&)>& action) {
  for (auto next = by_id_.begin(); next != by_id_.end();) {
    Entry& entry = (next++)->second;
    action(entry.channel);
    review(entry);
  }
}

ChannelTable::Entry* ChannelTable::with_id(std::uint32_t id) {
  const auto found = by_id_.find(id);
  return found == by_id_.end() ? nullptr : &found->second;
}

ChannelTable::Entry* ChannelTable::on_route(const Route& route) const { return entry_in(by_route_, route); }

ChannelTable::Entry* ChannelTable::of_visit(VisitId visit) const { return entry_in(by_visit_, visit); }

ChannelTable::Entry* ChannelTable::expecting(const Origin& origin, std::uint64_t sequence) const {
  const auto neighbours = by_origin_.find(origin);
  if (neighbours == by_origin_.end()) return nullptr;
  Entry* best = nullptr;
  std::uint64_t least_gap = 4096;
  for (Entry* entry : std::span(neighbours->second).last(std::min(neighbours->second.size(), most_searched))) {
    const std::uint64_t gap = sequence - entry->channel.newest_record() - 1;
    if (!entry->channel.is_open() || gap >= least_gap) continue;
    best = entry;
    least_gap = gap;
  }
  return best;
}

ChannelTable::Entry& ChannelTable::least_deserving() {
  if (!vacant_.empty()) return *with_id(*vacant_.begin());
  return *std::ranges::max_element(by_origin_, {}, [](const auto& origin) {
            return origin.second.size();
          })->second.back();
}

}  // namespace gridfire
