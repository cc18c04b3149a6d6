#pragma once

#include "common/protocol/messages.hpp"
#include "common/rules/input.hpp"

namespace gridfire {

/// The unreliable payload from a client: its latest inputs, so that any one packet makes up for a few lost ones.
struct InputPacket {
  static constexpr int most = 8;

  /// The client could not decode a snapshot, and wants one without baselines.
  bool wants_keyframe = false;
  Tick newest;
  Ranged<1, most> count;
  /// For `newest`, the tick before it, and so on, at the precision of `rounded`.
  std::array<Input, most> inputs{};

  friend bool operator==(const InputPacket&, const InputPacket&) = default;
};

ByteView write_inputs(const InputPacket& packet, ByteSpan out);
/// `near` is the reader's own tick.
std::optional<InputPacket> read_inputs(ByteView bytes, Tick near);

}  // namespace gridfire
