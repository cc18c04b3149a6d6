#pragma once

#include <array>

#include "common/protocol/snapshot.hpp"
#include "server/sim/history.hpp"

namespace gridfire {

/// A view that a client has, as ids and the history frame that they are in. Without a frame, there is no such view.
struct PastView {
  const HistoryFrame* frame = nullptr;
  std::span<const EntityId> ids;

  /// Returns `view`, or null.
  const View* rebuild(View& view) const;
};

/// Remembers which bodies one client was sent in its last snapshots, and which of those snapshots it has. Only ids are
/// kept here. The bodies' states are in the history that all clients share.
class SentViews {
 public:
  void record(const View& view, std::int64_t packet);
  void acknowledged(std::int64_t packet);
  /// The next snapshot has no baselines.
  void distrust();

  /// The newer and the older baseline for a snapshot at `now`.
  [[nodiscard]] std::array<PastView, 2> baselines(const History& history, Tick now) const;

  [[nodiscard]] Tick last_tick() const { return ticks_[slot(0)]; }
  [[nodiscard]] std::span<const EntityId> last_ids() const { return ids_[slot(0)]; }
  [[nodiscard]] std::size_t count() const { return count_; }

 private:
  static constexpr std::size_t kept = 32;

  /// Of the snapshot that went out `back` before the last.
  [[nodiscard]] std::size_t slot(std::size_t back) const { return (count_ - back) % kept; }

  std::size_t count_ = 0;
  std::uint32_t acknowledged_ = 0;  ///< Bit N is for the snapshot N before the last.
  std::array<Tick, kept> ticks_{};
  std::array<std::int64_t, kept> packets_{};
  std::array<std::vector<EntityId>, kept> ids_;
};

}  // namespace gridfire
