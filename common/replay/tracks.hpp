#pragma once

#include "common/protocol/snapshot.hpp"
#include "common/rules/input.hpp"

namespace gridfire {

/// What is watched: snapshots of the whole world, each against the two before it. One object writes or reads.
class SnapshotTrack {
 public:
  /// Makes the next snapshot a keyframe.
  void restart() { newer_.tick = older_.tick = Tick::min(); }

  /// Valid until the next call.
  ByteView write(Snapshot& snapshot, const Rules& rules);
  /// False unless `bytes` are the snapshot of `tick`.
  bool read(ByteView bytes, Tick tick, const Rules& rules, Snapshot& snapshot);

  [[nodiscard]] const View& latest() const { return newer_; }

 private:
  void remember(const View& view);

  View newer_;
  View older_;
  Bytes bytes_;
};

/// What is verified: each tick's inputs, against those of the tick before, and the low half of its hash.
class StepTrack {
 public:
  StepTrack() = default;
  explicit StepTrack(std::size_t player_slots) : inputs_(player_slots) {}

  /// Valid until the next call.
  ByteView write(std::span<const Input> inputs, std::uint64_t hash);
  /// Updates `inputs`, and returns the hash. Nothing if `bytes` are not a step.
  std::optional<std::uint32_t> read(ByteView bytes);

  [[nodiscard]] std::span<const Input> inputs() const { return inputs_; }

 private:
  std::vector<Input> inputs_;
  Bytes bytes_;
};

}  // namespace gridfire
