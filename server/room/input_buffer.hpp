#pragma once

#include <array>

#include "common/protocol/input_packet.hpp"

namespace gridfire {

/// One player's inputs, waiting for their ticks. Exactly one is taken on each tick, so sending more gains nothing.
class InputBuffer {
 public:
  /// For how long a missing input is taken to be the last one again. After that the player stands still.
  static constexpr Ticks patience{10};

  /// `now` is the last tick that was simulated.
  void store(const InputPacket& packet, Tick now);
  /// Whether the client has sent any. Until then nothing is known even of its press counters.
  [[nodiscard]] bool started() const { return newest_ != never; }
  /// The input for `tick`.
  const Input& take(Tick tick);
  /// Whether the last one taken had to be made up, though the client is sending.
  [[nodiscard]] bool missed(Tick tick) const { return held_tick_ < tick && tick - held_tick_ <= patience; }
  /// For `Snapshot::inputs_ahead`. Each call starts a new measurement.
  std::optional<int> report_ahead();

 private:
  static constexpr Ticks length{32};
  static constexpr Tick never{Ticks{-1000}};

  struct Slot {
    Tick tick = never;
    Input input;
  };

  Input held_;
  Tick held_tick_ = never;
  Tick newest_ = never;
  Ticks fewest_ahead_ = Ticks::max();
  std::array<Slot, length.count()> slots_;
};

}  // namespace gridfire
