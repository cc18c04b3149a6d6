// Each decoder of the game's protocol by itself. What one accepts, it accepts again once it has been written back.

#include "common/protocol/input_packet.hpp"
#include "common/protocol/snapshot.hpp"
#include "tests/fuzz/fuzzing.hpp"
#include "tests/support/arena/arena.hpp"

namespace gridfire {
namespace {

constexpr Tick present{Ticks{100'000}};

template <class Message>
void read_message(ByteView bytes) {
  const auto message = from_bytes<Message>(bytes);
  if (!message) return;
  const Bytes written = to_bytes(*message);
  const auto again = from_bytes<Message>(written);
  require(again && to_bytes(*again) == written);
}

void read_input_packet(ByteView bytes) {
  const auto packet = read_inputs(bytes, present);
  std::array<std::uint8_t, 128> room{};
  require(!packet || read_inputs(write_inputs(*packet, room), present) == packet);
}

void read_any_snapshot(ByteView bytes) {
  static const Rules rules = quiet_settings().rules;
  std::deque<View> views;
  const FindView find = [&](Tick tick) {
    const int step = static_cast<int>(views.size());
    return &views.emplace_back(
        View{tick, {{.spot = {50, 50 + step}, .id = entity_at(1)}, {.id = entity_at(7 + step)}}});
  };
  Snapshot snapshot;
  if (read_snapshot(bytes, present, find, rules, snapshot) != SnapshotRead::ok) return;
  Bytes room(1 << 16);
  Snapshot again;
  require(read_snapshot(write_snapshot(snapshot, {}, rules, room).bytes, present, find, rules, again) ==
          SnapshotRead::ok);
  require(again == snapshot);
}

}  // namespace
}  // namespace gridfire

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace gridfire;
  const ByteView bytes(data, size);
  read_message<ClientMessage>(bytes);
  read_message<ServerMessage>(bytes);
  read_message<Disconnect>(bytes);
  read_message<ServerStatus>(bytes);
  read_input_packet(bytes);
  read_any_snapshot(bytes);
  return 0;
}
