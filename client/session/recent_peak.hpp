#pragma once

#include <array>

#include "client/session/game_time.hpp"

namespace gridfire {

/// Says how large a delay gets, from its samples of the last second and a half. That time is cut into slices, and each
/// keeps its largest sample. So a lasting change shows as soon as it has touched two slices, and is forgotten soon
/// after it ends, while one lost packet or one slow frame changes nothing.
class RecentPeak {
 public:
  RecentPeak() = default;
  /// `guess` stands until samples have replaced it.
  explicit RecentPeak(GameSpan guess) : latest_(guess), second_worst_(guess), least_(guess) {
    highs_.fill(guess);
    lows_.fill(guess);
  }

  void add(GameSpan sample, Instant now);

  /// The peak of the second worst slice, or the latest sample if that is larger.
  [[nodiscard]] GameSpan peak() const { return std::max(second_worst_, latest_); }
  /// How far the samples reach below that peak. It is zero on a steady link.
  [[nodiscard]] GameSpan spread() const { return std::max(second_worst_ - least_, GameSpan{}); }

 private:
  static constexpr Duration slice_length = 200ms;
  /// The first slice is being filled.
  using Slices = std::array<GameSpan, 8>;

  GameSpan latest_{};
  GameSpan second_worst_{};
  GameSpan least_{};
  Slices highs_{};
  Slices lows_{};
  Instant slice_ends_;
};

}  // namespace gridfire
