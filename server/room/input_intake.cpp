#include "server/room/input_intake.hpp"

#include "server/replicate/viewpoint.hpp"

namespace gridfire {
namespace {

/// Beside the round trip, an honest client's lag holds its input buffer and its interpolation delay.
constexpr Ticks most_lag_beyond_round_trip{20};

}  // namespace

std::optional<Activity> InputIntake::receive(Client& client, ByteView payload, const LiveMatch& live, Instant arrived) {
  const World& world = live.world();
  const std::optional<InputPacket> packet = read_inputs(payload, world.now);
  if (!packet) return std::nullopt;
  Viewer& viewer = client.snapshots.viewer;
  if (packet->wants_keyframe) viewer.views.distrust();
  client.inputs.most_lag =
      std::chrono::ceil<Lag>(std::min<Duration>(client.connection->rtt(), 1s)) + most_lag_beyond_round_trip;
  client.inputs.buffer.store(*packet, world.now, arrived);

  const Input& input = packet->inputs[0];
  const Input before = std::exchange(client.inputs.newest, input);
  if (input.presses.fire != before.presses.fire && !world.player(viewer.player).alive()) watch_next(viewer, world);
  if (input.heading != before.heading || input.presses != before.presses) return Activity::acted;
  return input.aim != before.aim ? Activity::aimed : Activity::none;
}

std::span<Input> InputIntake::gather(const Roster& roster, const World& world) {
  const Tick tick = world.now + Ticks{1};
  for (const Seat& seat : roster) {
    Input& input = inputs_[index_of(seat.id)];
    if (!seat.has_map()) {
      input = {};
    } else if (PlayerInputs& own = seat.client->inputs; own.buffer.started()) {
      input = own.buffer.take(tick);
      input.lag = lag_compensation_ ? std::min(input.lag, own.most_lag) : Lag{};
      missed_ += own.buffer.missed(tick) ? 1 : 0;
    } else {
      input = {.presses = world.player(seat.id).avatar.answered};
    }
  }
  return inputs_;
}

}  // namespace gridfire
