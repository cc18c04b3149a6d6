#pragma once

#include <cstddef>

#include "common/core/time.hpp"

namespace gridfire {

/// The largest replay that is written or read.
constexpr std::size_t max_replay_bytes = std::size_t{1} << 30;
/// The most that one chapter unpacks to. The largest world needs about a third of it.
constexpr std::size_t max_chapter_bytes = std::size_t{32} << 20;
constexpr Ticks max_chapter_length{60};

}  // namespace gridfire
