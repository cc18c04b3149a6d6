#pragma once

#include "tests/support/arena/arena.hpp"

namespace gridfire {

constexpr LinkTrouble clean_link{};
constexpr LinkTrouble home_link{40, 3, 0.5};
constexpr LinkTrouble bad_link{150, 15, 5};
constexpr LinkTrouble awful_link{250, 30, 10};

/// What the players of a trial have to live with.
struct Conditions {
  LinkTrouble link;
  double frames_per_second = 60;
  std::optional<Duration> drawing_time;  ///< As in `GuestSettings`.
  Duration tick_jitter{};                ///< As in `Arena`.
  /// The link of one more player, who is in the match but is not measured.
  std::optional<LinkTrouble> neighbour;

  /// The settings of player `number`. No two players' frames or clocks run at quite the same rate, nor at the server's,
  /// so a trial passes through every phase between them.
  [[nodiscard]] GuestSettings guest(int number) const {
    constexpr std::array frame_drift{-1e-3, 7e-4, -3e-4, 2e-4};  // The first is a 59.94 Hz screen.
    return {.link = link.each_way(),
            .frames_per_second = frames_per_second * (1 + frame_drift.at(number)),
            .drawing_time = drawing_time,
            .clock_rate = 1 + (number - 1.5) * 1e-4};
  }

  /// Sets up the server's part and the neighbour, who stands still.
  void impose(Arena& arena) const {
    arena.tick_jitter = tick_jitter;
    if (neighbour) arena.add({.link = neighbour->each_way()});
  }
};

}  // namespace gridfire
