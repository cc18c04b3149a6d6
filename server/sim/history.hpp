#pragma once

#include <array>
#include <vector>

#include "server/sim/spatial_index.hpp"

namespace gridfire {

/// The world at the end of one tick, at exactly the precision of snapshots.
struct HistoryFrame {
  Tick tick = Tick::min();
  /// The index is the id. An empty slot has the id `nobody`.
  std::vector<Body> bodies;
  /// Items are ids.
  SpatialIndex index;

  [[nodiscard]] const Body* find(EntityId id) const {
    return index_of(id) < bodies.size() && bodies[index_of(id)].id == id ? &bodies[index_of(id)] : nullptr;
  }
};

/// The last second of the world, kept once for everyone: snapshots are deltas from it, and bullets are swept
/// against it.
class History {
 public:
  static constexpr Ticks length{64};

  /// Returns null if `tick` is too old, or was never recorded.
  [[nodiscard]] const HistoryFrame* at(Tick tick) const {
    const HistoryFrame& frame = frames_[slot(tick)];
    return frame.tick == tick ? &frame : nullptr;
  }

  /// Returns the frame to fill in for `tick`. It still holds what it held `length` ago.
  HistoryFrame& begin(Tick tick) {
    HistoryFrame& frame = frames_[slot(tick)];
    frame.tick = tick;
    return frame;
  }

  /// Returns the frame that `begin(tick)` gave, while that tick is still being simulated.
  HistoryFrame& latest(Tick tick) { return frames_[slot(tick)]; }

 private:
  static std::size_t slot(Tick tick) { return static_cast<std::size_t>(number_of(tick)) % length.count(); }

  std::array<HistoryFrame, length.count()> frames_;
};

}  // namespace gridfire
