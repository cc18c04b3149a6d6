#pragma once

#include "server/replicate/event_outbox.hpp"
#include "server/replicate/sent_views.hpp"

namespace gridfire {

/// The most bodies in one snapshot.
constexpr int max_bodies_in_view = 256;

/// What the server remembers of one client's knowledge of one match.
struct Viewer {
  static constexpr Fixed uncrowded = tiles(32);

  EntityId player = nobody;
  /// Whom the camera follows while the player has no body.
  EntityId watching = nobody;
  Vec eye;
  /// In a crowd, the nearest this many fit in a datagram, and lie within about `crowd_reach`.
  int body_limit = max_bodies_in_view;
  Fixed crowd_reach = uncrowded;
  std::vector<std::uint32_t> known_bullets;  ///< The ids of those that the client already flies.
  EventOutbox events;
  SentViews views;

  /// `packet` carried `snapshot`, with the first `event_count` of its events.
  void sent(const Snapshot& snapshot, std::size_t event_count, std::int64_t packet) {
    views.record(snapshot.view, packet);
    events.sent(event_count, packet);
  }

  void settled(std::int64_t packet, bool arrived) {
    if (!arrived) return events.lost(packet);
    views.acknowledged(packet);
    events.acknowledged(packet);
  }
};

}  // namespace gridfire
