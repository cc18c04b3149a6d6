#include "server/replicate/snapshot_pacer.hpp"

#include <algorithm>

namespace gridfire {
namespace {

constexpr int least_rate = 5;
constexpr Duration shortest_backoff = 2s;
constexpr Duration longest_backoff = 1min;

}  // namespace

void FullRateBackoff::observe(bool link_has_room, Instant now) {
  if (link_has_room == full_rate_ || (link_has_room && now - changed_ < wait_)) return;
  if (!link_has_room) {
    wait_ =
        now - changed_ > longest_backoff ? shortest_backoff : std::clamp(wait_ * 2, shortest_backoff, longest_backoff);
  }
  full_rate_ = link_has_room;
  changed_ = now;
}

void SnapshotPacer::begin_tick(int players, Duration late) {
  wanted_ = whole * fixed_rate_.value_or(players <= most_at_full_rate ? full_rate : half_rate) / ticks_per_second;
  follow_load(late);
  strong_links_.add(std::min(affordable_, wanted_));
  weak_links_.add(std::min(affordable_, whole / 2));
}

void SnapshotPacer::follow_load(Duration late) {
  // After one stall the server is late too, but it catches up with each tick.
  losing_ground_ = late < Ticks{1} ? 0 : std::max(losing_ground_ + (late >= last_late_ ? 1 : -1), 0);
  last_late_ = late;
  if (losing_ground_ >= 4 || (shedding() && late > Ticks{2})) {
    affordable_ = std::max(std::min(affordable_, wanted_) * 15 / 16, whole * least_rate / ticks_per_second);
  } else if (late < 2ms) {
    affordable_ += wanted_ / 256;
  }
  if (affordable_ >= wanted_) affordable_ = whole;
}

bool SnapshotPacer::due(EntityId player, bool link_bears_full_rate) const {
  // A small match's snapshots all leave on one tick, in one call. A crowd's are spread evenly by the golden ratio.
  const auto slot = static_cast<int>(player);
  const int phase = slot < most_at_full_rate ? 0 : slot * 633 % whole;
  const Progress& progress = link_bears_full_rate ? strong_links_ : weak_links_;
  return (progress.before + phase) / whole != (progress.after + phase) / whole;
}

int SnapshotPacer::shed(int players) const {
  return (players * std::max(wanted_ - affordable_, 0) + whole - 1) / whole;
}

}  // namespace gridfire
