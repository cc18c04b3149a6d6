#pragma once

// The records of a replay that are read only to verify it. They may change along with `simulation_version`.

#include "common/core/bytes.hpp"
#include "server/sim/match.hpp"

namespace gridfire {

/// All of a setup that a replay's opening lacks.
Bytes write_setup(const MatchSetup& setup);
bool read_setup(ByteView bytes, MatchSetup& setup);

void append_order(Bytes& out, const Order& order);
/// It also gives nothing for an order that names a slot or a weapon that `world` lacks.
std::optional<Order> read_order(ByteView bytes, const World& world);

/// Each tick's inputs, against those of the tick before, and the low half of its hash.
class StepTrack {
 public:
  StepTrack() = default;
  explicit StepTrack(std::size_t player_slots) : inputs_(player_slots) {}

  /// Makes the next step independent of those before it.
  void restart() { std::ranges::fill(inputs_, Input{}); }
  /// Appends one record.
  void write(std::span<const Input> inputs, std::uint64_t hash, Bytes& out);
  /// Updates `inputs`, and gives the hash, or nothing if `bytes` are not a step.
  std::optional<std::uint32_t> read(ByteView bytes);

  [[nodiscard]] std::span<const Input> inputs() const { return inputs_; }

 private:
  std::vector<Input> inputs_;
  std::vector<Bytes> columns_;
};

}  // namespace gridfire
