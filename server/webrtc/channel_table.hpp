#pragma once

#include <map>
#include <set>
#include <unordered_map>

#include "server/webrtc/recent_checks.hpp"

namespace gridfire {

/// Owns the channels, and finds one by its id, its route, its visit or its origin.
class ChannelTable {
 public:
  struct Entry {
    Entry(std::uint32_t id, const ChannelPath& path, const DtlsContext& context, const ChannelServices& services,
          Instant now)
        : channel(id, path, context, services, now), listed_route(path.route), first_origin(path.origin) {}

    DataChannel channel;
    Route listed_route;
    Origin first_origin;  ///< The channel counts against this one's limit, wherever it moves.
    VisitId visit = 0;
    std::uint64_t hello_nonce = 0;
    bool opening = true;
  };

  Entry& add(const ChannelPath& path, const DtlsContext& context, const ChannelServices& services, Instant now);
  /// The entry keeps the first visit that it is given, unless another has that.
  void name(Entry& entry, VisitId visit);
  /// Follows a channel that has opened or moved, and destroys one that has ended.
  void review(Entry& entry);
  /// Calls `action` for each channel, and reviews it.
  void for_each(const std::function<void(DataChannel&)>& action);

  [[nodiscard]] Entry* with_id(std::uint32_t id);
  [[nodiscard]] Entry* on_route(const Route& route) const;
  [[nodiscard]] Entry* of_visit(VisitId visit) const;
  /// Gives the open channel from `origin` whose newest record comes most closely before `sequence`.
  [[nodiscard]] Entry* expecting(const Origin& origin, std::uint64_t sequence) const;
  [[nodiscard]] Entry& oldest_opening() { return *with_id(*opening_.begin()); }

  [[nodiscard]] std::size_t size() const { return by_id_.size(); }
  [[nodiscard]] std::size_t opening() const { return opening_.size(); }
  [[nodiscard]] std::size_t count_from(const Origin& origin) const;

 private:
  void unlist_route(const Entry& entry);

  std::uint32_t last_id_ = 0;
  std::unordered_map<std::uint32_t, Entry> by_id_;
  std::map<Route, Entry*> by_route_;
  std::unordered_map<VisitId, Entry*> by_visit_;
  std::map<Origin, std::vector<Entry*>> by_origin_;
  std::set<std::uint32_t> opening_;
};

}  // namespace gridfire
