#pragma once

#include <chrono>
#include <cstdint>

namespace gridfire {

using namespace std::chrono_literals;

/// Real time, or a test's virtual time. Only `common/io` reads a clock.
using Duration = std::chrono::nanoseconds;
using Instant = std::chrono::time_point<std::chrono::steady_clock, Duration>;

constexpr int ticks_per_second = 60;

/// Game time. Sixty-four bits never wrap; the wire carries the low bits, and `unwrap` restores the rest.
struct GameClock;
using Ticks = std::chrono::duration<std::int64_t, std::ratio<1, ticks_per_second>>;
using Tick = std::chrono::time_point<GameClock, Ticks>;

constexpr std::int64_t number_of(Tick tick) { return tick.time_since_epoch().count(); }

/// The number nearest to `anchor` whose lowest `bits` bits are `low`.
constexpr std::int64_t unwrap(std::uint64_t low, int bits, std::int64_t anchor) {
  const int spare = 64 - bits;
  return anchor + (static_cast<std::int64_t>((low - static_cast<std::uint64_t>(anchor)) << spare) >> spare);
}

}  // namespace gridfire
