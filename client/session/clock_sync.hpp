#pragma once

#include <array>

#include "client/session/recent_peak.hpp"
#include "common/protocol/snapshot.hpp"

namespace gridfire {

/// A client's two clocks, which follow the link that it really has.
///
///          drawn time        newest snapshot      the server's tick        own time
///     ---------|-------------------|---------------------|--------------------|--------->  game time
///               interpolation delay      way down          way up, and margin
///
/// The player's own body runs ahead of the server, by just enough for each input to be there before its tick. Everyone
/// else is drawn behind the newest snapshot, by just enough for each frame to have one to move towards. Each clock is
/// an offset from the local clock. It measures the offset that it would have needed lately, and gets there by running
/// fast or slow, so that nothing on the screen jumps.
class ClockSync {
 public:
  /// Takes a snapshot that is the newest so far.
  void on_snapshot(const Snapshot& snapshot, Duration round_trip, Instant arrival);
  /// Moves both clocks on, for a frame.
  void on_frame(Instant now);
  /// Moves both clocks on, for a caller that is awake between its frames.
  void between_frames(Instant now);
  /// Notes that the inputs up to `newest` have been made.
  void on_inputs(Tick newest);

  /// The clocks run from the first snapshot on.
  [[nodiscard]] bool running() const { return heard_ > 0; }
  [[nodiscard]] GameTime own_time() const { return input_time() + frame_offset_; }
  [[nodiscard]] GameTime drawn_time() const { return GameTime(local(now_) - drawn_offset_); }
  /// An input must leave when this clock reaches its tick. A caller cannot send while it draws or waits for the
  /// screen, so `own_time` is ahead of this by as long as that takes, and a frame sends up to there.
  [[nodiscard]] GameTime input_time() const { return GameTime(local(now_) + input_offset_); }
  /// When `input_time` will reach `tick`.
  [[nodiscard]] Instant deadline_of(Tick tick) const;
  /// A time by which the snapshot after the newest should have arrived. A frame that begins then can show it at once.
  [[nodiscard]] Instant next_snapshot_by() const;
  /// How long after its usual time of arrival a snapshot is drawn.
  [[nodiscard]] GameSpan interpolation_delay() const { return drawn_offset_ + arrival_offset_; }

 private:
  struct TickAt {
    Tick tick = Tick::min();
    Instant at;
  };

  void start(Tick tick, Duration round_trip, Instant arrival);
  void advance(Instant now);
  [[nodiscard]] GameSpan local(Instant time) const { return time - origin_; }

  Instant origin_;
  Instant now_;
  bool in_frame_ = false;  ///< The last call was `on_frame`.

  /// A snapshot's tick less the local time of its arrival, smoothed. With the round trip, it bounds both clocks.
  GameSpan arrival_offset_{};
  Duration round_trip_{};
  int heard_ = 0;
  int out_of_step_ = 0;  ///< Snapshots in a row that came nowhere near `arrival_offset_`.

  /// The server's time when an input arrived, less the local time when it was made.
  RecentPeak way_up_;
  GameSpan input_offset_{};
  std::array<TickAt, 128> inputs_made_;
  Tick newest_input_;

  /// The time from a frame to the caller's next call.
  RecentPeak frame_time_;
  GameSpan frame_offset_{};

  /// The local time of a frame, less the tick of the newest snapshot that it had.
  RecentPeak way_down_;
  GameSpan drawn_offset_{};
  TickAt newest_;
  Tick before_newest_;
};

}  // namespace gridfire
