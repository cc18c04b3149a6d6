#pragma once

#include <optional>

#include "common/core/ids.hpp"
#include "common/core/time.hpp"

namespace gridfire {

/// Remembers whether one client's link bears the full rate. A link that is too narrow for it looks fine again at half
/// the rate, and each new try fills its queue. So after each failure it waits twice as long.
class FullRateBackoff {
 public:
  void observe(bool link_has_room, Instant now);
  [[nodiscard]] bool full_rate() const { return full_rate_; }

 private:
  bool full_rate_ = true;
  Duration wait_{};
  Instant changed_;
};

/// Decides who gets a snapshot on each tick. A small match sends 60 a second, and a crowd or a weak link gets 30. Ticks
/// come first: while they run later and later, every client gets fewer snapshots, in equal measure.
class SnapshotPacer {
 public:
  static constexpr int full_rate = ticks_per_second;
  static constexpr int half_rate = ticks_per_second / 2;
  /// More players than this are a crowd.
  static constexpr int most_at_full_rate = 64;

  /// `rate` is one of the two above. Without it, the rate suits the number of players.
  explicit SnapshotPacer(std::optional<int> rate) : fixed_rate_(rate) {}

  /// Begins a tick that starts `late`.
  void begin_tick(int players, Duration late);
  /// Whether `player` gets a snapshot on this tick.
  [[nodiscard]] bool due(EntityId player, bool link_bears_full_rate) const;

  [[nodiscard]] bool shedding() const { return affordable_ < wanted_; }
  /// How many of this tick's snapshots to `players` are left out for the load, rounded up.
  [[nodiscard]] int shed(int players) const;

 private:
  /// Rates are kept as parts of a snapshot for each tick, and this many parts are a whole one.
  static constexpr int whole = 1024;

  /// The parts that have been earned at one rate. A snapshot is due each time that they pass a whole number.
  struct Progress {
    int before = 0;
    int after = 0;

    void add(int parts) {
      before = after % whole;
      after = before + parts;
    }
  };

  void follow_load(Duration late);

  std::optional<int> fixed_rate_;
  int wanted_ = whole;
  int affordable_ = whole;
  Progress strong_links_;
  Progress weak_links_;
  int losing_ground_ = 0;  ///< Ticks that were later than the one before, less those that were not.
  Duration last_late_{};
};

}  // namespace gridfire
