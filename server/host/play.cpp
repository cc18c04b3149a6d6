#include "server/host/host_state.hpp"

namespace gridfire {
namespace {

/// Beside the round trip, an honest client's lag holds its input buffer and its interpolation delay.
constexpr Ticks most_lag_beyond_round_trip{20};

void note_activity(HostState& host, Seat& seat, const Input& input) {
  Client& client = *seat.client;
  const Input before = std::exchange(client.last_input, input);
  if (input.presses.fire != before.presses.fire &&
      host.world().players[index_of(seat.id)].presence != Presence::alive) {
    watch_next(client.viewer, host.world());
  }
  const bool acted = input.heading != before.heading || input.presses != before.presses;
  if (!acted && (client.benched || input.aim == before.aim)) return;
  client.last_active = host.now;
  client.idled = false;
  if (std::exchange(client.benched, false)) set_spectating(host, seat, false);
}

/// Receipts wait in the connection until the next snapshot, when the viewer is in the cache anyway.
void take_receipts(HostState& host, Seat& seat) {
  Viewer& viewer = seat.client->viewer;
  while (const std::optional<Receipt> receipt = seat.client->connection->next_receipt()) {
    host.counters.packets_lost += receipt->acked ? 0 : 1;
    viewer.settled(receipt->number, receipt->acked);
    // A pause has no next tick to make up for a newcomer's only snapshot, so that one is sent again.
    if (!receipt->acked && host.match_state.paused && viewer.views.count() == 1) viewer = {.player = seat.id};
  }
}

void send_snapshot(HostState& host, Seat& seat) {
  Client& client = *seat.client;
  const World& world = host.world();
  const std::size_t budget = client.connection->payload_budget(host.now);
  if (budget == 0 || (client.viewer.views.count() > 0 && client.viewer.views.last_tick() == world.now)) return;

  std::array<std::uint8_t, max_payload_size> room;
  Replicator& replicator = host.round.replicator;
  const SnapshotOrder order{host.round.epoch, client.inputs.report_ahead(),
                            std::min(client.last_input.lag, client.most_lag)};
  const WrittenSnapshot written = replicator.write(client.viewer, world, order, ByteSpan(room).first(budget));
  for (const Body& body : replicator.snapshot().view.bodies) {
    if (body.state.kind != BodyKind::player) break;
    if (!client.introduced[index_of(body.id)]) introduce(host, client, body.id);
  }
  const PacketNumber packet = host.listener.send(client.peer, written.bytes, host.now);
  client.viewer.sent(replicator.snapshot(), written.event_count, packet);
  ++host.counters.snapshots;
}

}  // namespace

void take_inputs(HostState& host, Seat& seat, ByteView payload) {
  Client& client = *seat.client;
  const std::optional<InputPacket> packet = read_inputs(payload, host.world().now);
  if (!packet) return dismiss(host, client.peer, {DisconnectReason::misbehaved});
  if (packet->epoch != host.round.epoch || !client.has_map) return;
  if (packet->wants_keyframe) client.viewer.views.distrust();
  client.most_lag =
      std::chrono::ceil<Lag>(std::min<Duration>(client.connection->rtt(), 1s)) + most_lag_beyond_round_trip;
  client.inputs.store(*packet, host.world().now);
  note_activity(host, seat, packet->inputs[0]);
}

void step_match(HostState& host) {
  Match& match = *host.round.match;
  const World& world = match.world();
  const Tick tick = world.now + Ticks{1};
  for (const Seat& seat : host.seats) {
    if (!seat.client || !seat.client->has_map) continue;
    Client& client = *seat.client;
    Input& input = host.inputs[index_of(seat.id)];
    if (client.inputs.started()) {
      input = client.inputs.take(tick);
      input.lag = host.settings.lag_compensation ? std::min(input.lag, client.most_lag) : Lag{};
      host.counters.inputs_missed += client.inputs.missed(tick) ? 1 : 0;
    } else {
      input = {.presses = world.players[index_of(seat.id)].avatar.answered};
    }
  }
  host.bots.think(world, match.status(), host.inputs);
  match.step(host.inputs);
  host.watcher.stepped(match, host.inputs);

  if (host.people == 0) return;
  host.round.replicator.observe(world);
  for (const WorldEvent& world_event : world.events) {
    if (world_event.only_for == nobody) continue;
    if (Client* client = host.seat(world_event.only_for).client.get()) client->viewer.events.add(world_event.event);
  }
}

/// A small gathering gets all its snapshots on the same tick, which lets the server sleep through the other. A crowd
/// gets half of them on each tick, and under load they spread evenly.
int first_snapshot_credit(const HostState& host, EntityId player) {
  const auto slot = static_cast<int>(player);
  const int half = slot < 2 * small_gathering ? slot / small_gathering : slot % 2;
  const int spread = slot < small_gathering ? 0 : slot * 317 % LoadShedder::full_income;
  return static_cast<int>((host.counters.ticks + half) % 2) * LoadShedder::full_income + spread;
}

void send_snapshots(HostState& host, Duration late) {
  const int income = host.shedder.income(late);
  std::int64_t served = 0;
  host.due.clear();
  for (Seat& seat : host.seats) {
    if (!seat.client) continue;
    served += seat.client->has_map ? 1 : 0;
    int& credit = seat.client->snapshot_credit += income;
    if (credit < LoadShedder::price) continue;
    credit -= LoadShedder::price;
    if (seat.client->has_map) host.due.push_back(&seat);
  }
  // Neighbours see the same bodies, so they are served one after the other.
  if (served > small_gathering) {
    std::ranges::sort(host.due, {}, [&world = host.world()](const Seat* seat) {
      const Cell cell = cell_of(world.player(seat->id).place());
      return cell.y / 32 * max_map_side + cell.x;
    });
  }
  // A crowd's clients do not fit in the cache. While one is served, the next ones are fetched, a pointer at a time.
  for (std::size_t i = 0; i < host.due.size(); ++i) {
    const auto ahead = [&](std::size_t by) -> const Seat& { return *host.due[std::min(i + by, host.due.size() - 1)]; };
    prefetch_object(ahead(4).client);
    prefetch_object(*ahead(3).client);
    host.listener.prefetch(ahead(2).client->peer);
    prefetch_object(host.world().player(ahead(2).client->viewer.player));
    ahead(1).client->connection->prefetch();
    ahead(1).client->viewer.prefetch();
    take_receipts(host, *host.due[i]);
    send_standings(host, *host.due[i]);
    send_snapshot(host, *host.due[i]);
  }
  if (!host.shedder.shedding() || served == 0) return;
  host.counters.snapshots_shed +=
      (served * (LoadShedder::full_income - income) + LoadShedder::price - 1) / LoadShedder::price;
  if (host.shedding_lines.take(host.now)) {
    host.log(Severity::warning, "overload",
             "The server cannot keep up, and sends fewer snapshots so as to keep its ticks. Lower --max-players, "
             "--bots or --enemies, or give it a faster core.");
  }
}

}  // namespace gridfire
