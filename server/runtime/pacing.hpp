#pragma once

#include <algorithm>
#include <cstddef>

#include "common/core/tick_schedule.hpp"

namespace gridfire {

/// The longest sleep in which a receive buffer stays under half full, at `datagrams` a tick. A wake-up costs as much as
/// a hundred receives, so with a buffer that is large enough this is more than a tick.
inline Duration drain_interval(std::size_t datagrams, int buffer_bytes) {
  constexpr std::int64_t bytes_a_datagram = 800;
  const std::int64_t room = buffer_bytes / bytes_a_datagram / 2;
  const Duration tick = std::chrono::duration_cast<Duration>(Ticks(1));
  return std::max<Duration>(tick * room / static_cast<std::int64_t>(datagrams + 1), 1ms);
}

}  // namespace gridfire
