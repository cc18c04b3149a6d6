#pragma once

#include <array>
#include <optional>

#include "client/session/game_time.hpp"

namespace gridfire {

/// A client's two clocks. Its own body runs ahead of the server, by just enough for each input to be there before its
/// tick. Everyone else is drawn behind the server, by just enough for the next snapshot to be there before it is
/// needed. Both are offsets from the local clock, and both reach their targets by running a little fast or slow.
class Pace {
 public:
  /// What a snapshot and the link that it came by say about time.
  struct Reading {
    Tick tick;
    std::optional<int> inputs_ahead;
    Duration round_trip{};
  };

  /// Call it for each snapshot that is the newest so far.
  void hear(const Reading& reading, Instant now);
  /// Moves both clocks on to `now`.
  void advance(Instant now);
  /// The input for `tick` has just been made.
  void made_input(Tick tick);

  [[nodiscard]] bool running() const { return running_; }
  [[nodiscard]] GameTime own_time() const { return GameTime(local_ + own_offset_); }
  [[nodiscard]] GameTime drawn_time() const { return GameTime(local_ + drawn_offset_); }
  [[nodiscard]] GameSpan interpolation_delay() const { return arrival_offset_ - drawn_offset_; }

 private:
  void start(const Reading& reading, Instant now);
  void learn_lead(const Reading& reading);

  bool running_ = false;
  Instant origin_;
  GameSpan local_{};  ///< Since `origin_`.

  /// A snapshot's tick less the local time of its arrival, smoothed, and that difference's mean deviation.
  GameSpan arrival_offset_{};
  GameSpan jitter_{};
  int surprises_ = 0;
  std::size_t heard_ = 0;

  GameSpan own_offset_{};
  GameSpan own_target_{};
  int late_in_a_row_ = 0;  ///< Snapshots that said so of the inputs.
  GameSpan drawn_offset_{};
  GameSpan drawn_target_{};

  /// What `own_offset_` was when each recent input was made.
  std::array<float, 64> offset_at_input_{};
  /// For each recent snapshot, the `own_offset_` at which its tightest input would have been just in time. Unlike the
  /// level of the buffer, it does not depend on the pace, so the round trip of delay cannot make the pace oscillate.
  std::array<float, 128> needed_offsets_{};
  std::size_t needed_count_ = 0;
  /// Both arrays count from here, so that floats are exact enough.
  GameSpan base_{};
};

}  // namespace gridfire
