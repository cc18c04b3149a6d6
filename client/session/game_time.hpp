#pragma once

#include "common/core/time.hpp"

namespace gridfire {

/// These are game time with fractions of a tick, which only a client needs.
using GameSpan = std::chrono::duration<double, Ticks::period>;
using GameTime = std::chrono::time_point<GameClock, GameSpan>;

inline Tick tick_before(GameTime time) { return std::chrono::floor<Ticks>(time); }

}  // namespace gridfire
