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
  /// Notes that the inputs up to `newest` have been sent.
  void on_sent(Tick newest);
  /// Runs the player's own clock a tick further ahead, so that every second input can wait for the next.
  void allow_pairs(bool allowed) { pairs_allowed_ = allowed; }

  /// The clocks run from the first snapshot on.
  [[nodiscard]] bool running() const { return heard_ > 0; }
  [[nodiscard]] GameTime own_time() const { return deadline_time() + frame_offset_ + pair_offset_; }
  [[nodiscard]] GameTime drawn_time() const { return GameTime(local(now_) - drawn_offset_); }
  /// The inputs up to this tick must leave before the caller goes. After a frame it is gone for as long as it draws and
  /// waits for the screen. Between frames it can come back for the next deadline.
  [[nodiscard]] Tick must_send() const { return tick_before(deadline_time() + time_away()); }
  /// The inputs up to this tick are to be made. In a frame, it is the tick of `own_time`.
  [[nodiscard]] Tick must_make() const { return tick_before(deadline_time() + time_away() + pair_offset_); }
  /// When the input for `tick` must leave.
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
  /// An input must leave when this reaches its tick.
  [[nodiscard]] GameTime deadline_time() const { return GameTime(local(now_) + input_offset_); }
  [[nodiscard]] GameSpan time_away() const { return in_frame_ ? frame_offset_ : GameSpan{}; }

  Instant origin_;
  Instant now_;
  bool in_frame_ = false;  ///< The last call was `on_frame`.

  /// A snapshot's tick less the local time of its arrival, smoothed. With the round trip, it bounds both clocks.
  GameSpan arrival_offset_{};
  Duration round_trip_{};
  int heard_ = 0;
  int out_of_step_ = 0;  ///< Snapshots in a row that came nowhere near `arrival_offset_`.

  /// The server's time when an input arrived, less the local time when it was sent.
  RecentPeak way_up_;
  GameSpan input_offset_{};
  std::array<TickAt, 128> inputs_sent_;
  Tick newest_sent_;

  /// The time from a frame to the caller's next call.
  RecentPeak frame_time_;
  GameSpan frame_offset_{};

  bool pairs_allowed_ = false;
  GameSpan pair_offset_{};

  /// The local time of a frame, less the tick of the newest snapshot that it had.
  RecentPeak way_down_;
  GameSpan drawn_offset_{};
  TickAt newest_;
  Tick before_newest_;
};

}  // namespace gridfire
