#pragma once

#include <cstddef>

namespace gridfire {

/// The largest replay that is written or read.
constexpr std::size_t max_replay_bytes = std::size_t{1} << 30;

}  // namespace gridfire
