#pragma once

#include "server/replicate/viewpoint.hpp"

namespace gridfire {

/// Decides which shots, bullets, blasts and deaths a client is told of.
class Newsdesk {
 public:
  /// Call it after every tick.
  void observe(const World& world);

  /// Adds to the viewer's outbox what has happened around it since its last snapshot, and the bullets that have come
  /// into its sight. `view` holds the bodies that it is being told of.
  void report(Viewer& viewer, const Viewpoint& viewpoint, const View& view, const World& world);

 private:
  /// What happened on one tick, for whoever is near.
  struct Edition {
    Tick tick = Tick::min();
    std::vector<Happening> happenings;
    SpatialIndex index;
  };

  void report_happenings(Viewer& viewer, const Viewpoint& viewpoint, const View& view, const World& world);
  void report_bullets(Viewer& viewer, const Viewpoint& viewpoint, const World& world);
  std::uint32_t& stamp_of(std::uint32_t bullet_id) { return stamps_[bullet_id % stamps_.size()]; }

  /// Enough for a client whose snapshots are being shed.
  std::array<Edition, 16> editions_;
  SpatialIndex bullets_;
  std::vector<SpatialIndex::Entry> entries_;
  /// A bullet is known to the client in hand if it bears the present stamp, so no set is built or cleared.
  std::vector<std::uint32_t> stamps_;
  std::uint32_t stamp_ = 0;
};

}  // namespace gridfire
