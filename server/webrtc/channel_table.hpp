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
    Origin first_origin;  ///< The channel stays listed under this, wherever it moves.
    VisitId visit = 0;
    std::uint64_t hello_nonce = 0;
    bool vacant = true;
  };

  Entry& add(const ChannelPath& path, const DtlsContext& context, const ChannelServices& services, Instant now);
  /// The entry keeps the first visit that it is given, unless another has that.
  void name(Entry& entry, VisitId visit);
  /// Follows a channel that has moved, or gained or lost a connection, and destroys one that has ended.
  void review(Entry& entry);
  /// Calls `action` for each channel, and reviews it.
  void for_each(const std::function<void(DataChannel&)>& action);

  [[nodiscard]] Entry* with_id(std::uint32_t id);
  [[nodiscard]] Entry* on_route(const Route& route) const;
  [[nodiscard]] Entry* of_visit(VisitId visit) const;
  /// Gives the open channel from `origin` whose newest record comes most closely before `sequence`.
  [[nodiscard]] Entry* expecting(const Origin& origin, std::uint64_t sequence) const;
  /// Gives the oldest vacant channel, or else the newest of the origin that has the most. There must be a channel.
  [[nodiscard]] Entry& least_deserving();

  [[nodiscard]] std::size_t size() const { return by_id_.size(); }
  [[nodiscard]] std::size_t vacant() const { return vacant_.size(); }
  [[nodiscard]] bool has_any_from(const Origin& origin) const { return by_origin_.contains(origin); }

 private:
  void unlist_route(const Entry& entry);

  std::uint32_t last_id_ = 0;
  std::unordered_map<std::uint32_t, Entry> by_id_;
  std::map<Route, Entry*> by_route_;
  std::unordered_map<VisitId, Entry*> by_visit_;
  std::map<Origin, std::vector<Entry*>> by_origin_;
  std::set<std::uint32_t> vacant_;
};

}  // namespace gridfire
