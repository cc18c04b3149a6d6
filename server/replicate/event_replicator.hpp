#pragma once

#include "server/replicate/viewpoint.hpp"

namespace gridfire {

/// Decides which shots, bullets, blasts and deaths a client is sent.
class EventReplicator {
 public:
  /// Call it after every tick.
  void observe(const World& world);

  /// Adds to the viewer's outbox what has happened around it since its last snapshot, and the bullets that have come
  /// into its sight. `view` holds the bodies that it is being sent.
  void report(Viewer& viewer, const Viewpoint& viewpoint, const View& view, const World& world);

 private:
  /// What happened on one tick, for whoever is near.
  struct TickEvents {
    Tick tick = Tick::min();
    std::vector<WorldEvent> events;
    SpatialIndex index;
  };

  /// What is noted against a bullet's id.
  struct Mark {
    std::uint32_t bullet = 0;  ///< Its place in `World::bullets`.
    std::uint32_t flying = 0;  ///< `observations_`, while it is in the air.
    std::uint64_t known = 0;   ///< `reports_`, if the client in hand knows of it. So no set is built or cleared.
  };

  void report_events(Viewer& viewer, const Viewpoint& viewpoint, const View& view, const World& world);
  void report_bullets(Viewer& viewer, const Viewpoint& viewpoint, const World& world);
  Mark& mark_of(std::uint32_t bullet_id) { return marks_[bullet_id & (marks_.size() - 1)]; }

  /// These reach back far enough for a client whose snapshots are being shed.
  std::array<TickEvents, 16> recent_ticks_;
  SpatialIndex bullets_;  ///< Items are ids.
  std::vector<SpatialIndex::Entry> entries_;
  std::vector<Mark> marks_;  ///< Their number is a power of two.
  std::uint32_t observations_ = 0;
  std::uint64_t reports_ = 0;
};

}  // namespace gridfire
