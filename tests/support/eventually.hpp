#pragma once

#include <functional>
#include <thread>

#include "common/core/time.hpp"

namespace gridfire {

/// Long enough for a loaded machine. Only a failing test waits this long.
constexpr Duration patience = 60s;

/// Asks until the answer is yes, or the time is up.
inline bool eventually(const std::function<bool()>& condition, Duration limit = patience) {
  const auto deadline = std::chrono::steady_clock::now() + limit;
  while (!condition()) {
    if (std::chrono::steady_clock::now() > deadline) return false;
    std::this_thread::sleep_for(20ms);
  }
  return true;
}

}  // namespace gridfire
