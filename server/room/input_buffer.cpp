#include "server/room/input_buffer.hpp"

#include <utility>

#include "common/protocol/snapshot.hpp"

namespace gridfire {

void InputBuffer::store(const InputPacket& packet, Tick now) {
  if (packet.newest > now + length) return;
  // The client's clock may jump back, and then its buffer is shorter than it was.
  newest_ = packet.newest < newest_ - patience ? packet.newest : std::max(newest_, packet.newest);
  for (int i = 0; i < packet.count; ++i) {
    const Tick tick = packet.newest - Ticks{i};
    if (tick > now) {
      slots_[static_cast<std::size_t>(number_of(tick)) % slots_.size()] = {tick, packet.inputs[i]};
      continue;
    }
    // Too late for its tick, but a better guess at what the player wants than an older one.
    if (tick > held_tick_) {
      held_ = packet.inputs[i];
      held_tick_ = tick;
    }
    return;
  }
}

const Input& InputBuffer::take(Tick tick) {
  fewest_ahead_ = std::min(fewest_ahead_, newest_ - tick);
  const Slot& slot = slots_[static_cast<std::size_t>(number_of(tick)) % slots_.size()];
  if (slot.tick == tick) {
    held_ = slot.input;
    held_tick_ = tick;
  } else if (tick - held_tick_ > patience) {
    held_.heading.reset();
    held_.firing = false;
  }
  return held_;
}

std::optional<int> InputBuffer::report_ahead() {
  const Ticks ahead = std::exchange(fewest_ahead_, Ticks::max());
  if (ahead == Ticks::max() || ahead < Ticks{Snapshot::fewest_inputs_ahead}) return std::nullopt;
  return static_cast<int>(std::min<std::int64_t>(ahead.count(), Snapshot::most_inputs_ahead));
}

}  // namespace gridfire
