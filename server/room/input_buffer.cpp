#include "server/room/input_buffer.hpp"

#include <utility>

namespace gridfire {

void InputBuffer::store(const InputPacket& packet, Tick now, Instant arrival) {
  if (packet.newest > now + length) return;
  if (packet.newest > newest_) {
    // After a loss, this is the packet that the input after `newest_` had to wait for.
    const Tick awaited = started() ? newest_ + Ticks{1} : packet.newest;
    if (!tightest_ || arrival - tightest_->at > awaited - tightest_->tick) tightest_ = {awaited, arrival};
  }
  // The client's clock may jump back, and then its buffer is shorter than it was.
  newest_ = packet.newest < newest_ - patience ? packet.newest : std::max(newest_, packet.newest);
  for (int i = 0; i < packet.count; ++i) {
    const Tick tick = packet.newest - Ticks{i};
    if (tick > now) {
      slots_[static_cast<std::size_t>(number_of(tick)) % slots_.size()] = {tick, packet.inputs[i]};
      continue;
    }
    // This one is too late for its tick, but it is a better guess at what the player wants than an older one.
    if (tick > held_tick_) {
      held_ = packet.inputs[i];
      held_tick_ = tick;
    }
    return;
  }
}

const Input& InputBuffer::take(Tick tick) {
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

std::optional<InputTiming> InputBuffer::take_timing(Tick now, Instant due) {
  const std::optional<Arrival> arrival = std::exchange(tightest_, std::nullopt);
  if (!arrival || abs(arrival->tick - now) > InputTiming::reach) return std::nullopt;
  const auto early = std::chrono::floor<std::chrono::milliseconds>(due - arrival->at + (arrival->tick - now));
  return InputTiming{arrival->tick, std::clamp(early, -InputTiming::most_early, InputTiming::most_early)};
}

}  // namespace gridfire
