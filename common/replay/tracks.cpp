#include "common/replay/tracks.hpp"

#include <utility>

#include "common/protocol/fields.hpp"

namespace gridfire {
namespace {

// Generous, in bytes.
constexpr std::size_t room_for_header = 64;
constexpr std::size_t room_for_body = 24;
constexpr std::size_t room_for_event = 32;
constexpr std::size_t room_for_input = 16;

using WireSlotGap = Count<max_players>;
using WireHash = Ranged<0, UINT32_MAX>;

/// Angles keep every bit, as a bot's need not have been through the wire.
template <class Archive>
void changed_input(Archive& archive, Input& input, Input before) {
  turned<16, 8>(archive, input.aim, before.aim);
  before.aim = input.aim;
  if (!whether(archive, input != before)) return;
  Angle heading = input.heading.value_or(Angle{});
  const bool running = whether(archive, input.heading.has_value());
  if (running) coarse<16>(archive, heading);
  input.heading = running ? std::optional(heading) : std::nullopt;
  Presses& presses = input.presses;
  for (std::uint8_t* counter : {&presses.fire, &presses.hop, &presses.choose}) archive(up_to<3>(*counter));
  archive(bit(input.firing), up_to<weapon_slots - 1>(input.chosen), as<WireByte>(input.lag));
}

}  // namespace

ByteView SnapshotTrack::write(Snapshot& snapshot, const Rules& rules) {
  bytes_.resize(room_for_header + room_for_body * snapshot.view.bodies.size() + newer_.bodies.size() +
                room_for_event * snapshot.events.size());
  const auto if_kept = [](const View& view) { return view.tick == Tick::min() ? nullptr : &view; };
  const ByteView written = write_snapshot(snapshot, {if_kept(newer_), if_kept(older_)}, rules, bytes_).bytes;
  remember(snapshot.view);
  return written;
}

bool SnapshotTrack::read(ByteView bytes, Tick tick, const Rules& rules, Snapshot& snapshot) {
  const FindView find = [this](Tick wanted) {
    return newer_.tick == wanted ? &newer_ : older_.tick == wanted ? &older_ : nullptr;
  };
  if (read_snapshot(bytes, tick, find, rules, snapshot) != SnapshotRead::ok || snapshot.view.tick != tick) return false;
  remember(snapshot.view);
  return true;
}

void SnapshotTrack::remember(const View& view) {
  std::swap(older_, newer_);
  newer_ = view;
}

ByteView StepTrack::write(std::span<const Input> inputs, std::uint64_t hash) {
  bytes_.resize(room_for_header + room_for_input * inputs.size());
  WireWriter out(bytes_);
  out(WireHash(static_cast<std::uint32_t>(hash)));
  for (int slot = 0, next = 0; slot < std::ssize(inputs_); ++slot) {
    if (inputs[slot] == inputs_[slot]) continue;
    whether(out, true);
    relative<WireSlotGap>(out, slot, next);
    next = slot + 1;
    const Input before = std::exchange(inputs_[slot], inputs[slot]);
    changed_input(out, inputs_[slot], before);
  }
  whether(out, false);
  return out.written();
}

std::optional<std::uint32_t> StepTrack::read(ByteView bytes) {
  WireReader in(bytes);
  WireHash hash;
  in(hash);
  for (int slot = 0; whether(in, false); ++slot) {
    relative<WireSlotGap>(in, slot, slot);
    if (slot >= std::ssize(inputs_)) return std::nullopt;
    changed_input(in, inputs_[slot], inputs_[slot]);
  }
  return in.finished() ? std::optional(static_cast<std::uint32_t>(hash)) : std::nullopt;
}

}  // namespace gridfire
