#pragma once

#include "server/replicate/event_replicator.hpp"
#include "server/replicate/interest.hpp"

namespace gridfire {

/// What the host knows of a client's link, for its next snapshot.
struct SnapshotOrder {
  std::optional<InputTiming> input_timing;
  Lag lag{};
  EditRun edits;
};

/// Makes the snapshots of one match. It chooses each client's bodies, events and baselines.
class Replicator {
 public:
  /// Call it after every tick.
  void observe(const World& world) { event_replicator_.observe(world); }

  /// Writes the viewer's snapshot of the present tick, nearest bodies first if `out` cannot hold them all. Then send
  /// it, and call `Viewer::sent` with `snapshot()`. There is at most one for each viewer and tick.
  WrittenSnapshot write(Viewer& viewer, const World& world, const SnapshotOrder& order, ByteSpan out);

  /// The one that was written last.
  [[nodiscard]] const Snapshot& snapshot() const { return snapshot_; }

 private:
  Interest interest_;
  EventReplicator event_replicator_;
  Snapshot snapshot_;
  std::array<View, 2> baselines_;
};

}  // namespace gridfire
