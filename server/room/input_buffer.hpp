#pragma once

#include <array>

#include "common/protocol/input_packet.hpp"
#include "common/protocol/snapshot.hpp"

namespace gridfire {

/// One player's inputs, waiting for their ticks. Exactly one is taken on each tick, so sending more gains nothing.
class InputBuffer {
 public:
  /// For this long, a missing input is taken to be the last one again. After that the player stands still.
  static constexpr Ticks patience{10};

  /// `now` is the last tick that was simulated.
  void store(const InputPacket& packet, Tick now, Instant arrival);
  /// Whether the client has sent any. Until then nothing is known even of its press counters.
  [[nodiscard]] bool started() const { return newest_ != never; }
  /// The input for `tick`.
  const Input& take(Tick tick);
  /// Whether the last one taken had to be made up, though the client is sending.
  [[nodiscard]] bool missed(Tick tick) const { return held_tick_ < tick && tick - held_tick_ <= patience; }
  /// Of the inputs that have arrived since the last call, reports the one with the least time to spare. Tick `now` was
  /// due at `due`. That it may have started late is left out, so that clients do not come to rely on it.
  std::optional<InputTiming> take_timing(Tick now, Instant due);

 private:
  static constexpr Ticks length = InputTiming::reach;
  static constexpr Tick never{Ticks{-1000}};

  struct Slot {
    Tick tick = never;
    Input input;
  };

  struct Arrival {
    Tick tick;
    Instant at;
  };

  Input held_;
  Tick held_tick_ = never;
  Tick newest_ = never;
  std::optional<Arrival> tightest_;
  std::array<Slot, length.count()> slots_;
};

}  // namespace gridfire
