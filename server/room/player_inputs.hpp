#pragma once

#include "server/room/input_buffer.hpp"

namespace gridfire {

/// What is kept of one client's inputs to the present match.
struct PlayerInputs {
  InputBuffer buffer;
  Input newest;
  Lag most_lag{};  ///< The client's round trip can account for no more.

  [[nodiscard]] Lag lag() const { return std::min(newest.lag, most_lag); }

  /// A new match begins. Its press counters start again, which must not pass for a press.
  void restart() {
    buffer = {};
    newest.presses = {};
  }
};

}  // namespace gridfire
