#include "server/room/snapshot_sender.hpp"

#include "common/core/prefetch.hpp"

namespace gridfire {
namespace {

/// A baseline must be acknowledged while `SentViews` still holds it and the one before it.
constexpr Duration longest_round_trip_at_full_rate = 300ms;
/// No more edits are queued for a client while this many bytes wait.
constexpr std::size_t edit_window = std::size_t{128} << 10;

bool has_room_for_full_rate(const Connection& connection) {
  return connection.allowance() >= SnapshotPacer::full_rate * max_datagram_size &&
         connection.rtt() <= longest_round_trip_at_full_rate;
}

/// While one client is served, the next ones are fetched, a pointer at a time. It gains about 8%.
void prefetch_next_clients(std::span<const Seat* const> seats, const World& world) {
  const auto ahead = [&](std::size_t by) -> const Seat& { return *seats[std::min(by, seats.size() - 1)]; };
  prefetch_object(ahead(4).client);
  prefetch_object(*ahead(3).client);
  prefetch_object(*ahead(2).client->connection);
  prefetch_object(world.player(ahead(2).id));
  const Viewer& viewer = ahead(1).client->snapshots.viewer;
  prefetch_items(ahead(1).client->connection->waiting_receipts());
  prefetch_items(viewer.known_bullets);
  prefetch_items(viewer.events.pending());
  prefetch_items(viewer.views.last_ids());
  for (const PastView& baseline : viewer.views.baselines(world.history, world.now)) prefetch_items(baseline.ids);
}

/// Old history frames load while the new view is chosen. It gains 3%, and would cost a small match 1%.
void prefetch_baselines(const Viewer& viewer, const World& world) {
  for (const PastView& baseline : viewer.views.baselines(world.history, world.now)) {
    for (const EntityId id : baseline.ids) prefetch_object(baseline.frame->bodies[index_of(id)]);
  }
}

}  // namespace

void SnapshotSender::observe_step() {
  edit_log_.observe(live_.world());
  if (roster_.people() == 0) return;
  replicator_.observe(live_.world());
  for (const WorldEvent& event : live_.world().events) {
    if (event.only_for == nobody) continue;
    if (Client* client = roster_[event.only_for].client.get())
      client->snapshots.viewer.events.add_personal(event.event);
  }
}

/// Fills `due_`, and returns how many clients get snapshots at all.
int SnapshotSender::choose_due() {
  int served = 0;
  due_.clear();
  for (const Seat& seat : roster_) {
    if (!seat.has_map()) continue;
    ++served;
    if (pacer_.due(seat.id, seat.client->snapshots.backoff.full_rate())) due_.push_back(&seat);
  }
  // Neighbours see the same bodies, so they are served one after the other.
  if (served > small_gathering) {
    std::ranges::sort(due_, {}, [&world = live_.world()](const Seat* seat) {
      const Cell cell = cell_of(world.player(seat->id).place());
      return cell.y / 32 * max_map_side + cell.x;
    });
  }
  return served;
}

void SnapshotSender::send(Instant now, Duration late, bool standing_still) {
  pacer_.begin_tick(roster_.people(), late);
  const int served = choose_due();
  for (std::size_t i = 0; i < due_.size(); ++i) {
    prefetch_next_clients(std::span(due_).subspan(i), live_.world());
    take_receipts(*due_[i], standing_still);
    if (served > small_gathering) prefetch_baselines(due_[i]->client->snapshots.viewer, live_.world());
    standings_.send(*due_[i]);
    send_edits(*due_[i]->client, standing_still);
    send_snapshot(*due_[i]->client, now, late);
  }
  if (!pacer_.shedding() || served == 0) return;
  counters_.shed += pacer_.shed(served);
  if (overload_lines_.take(now)) {
    log_(Severity::warning, "overload",
         "The server cannot keep up, and sends fewer snapshots so as to keep its ticks. Lower --max-players, "
         "--bots or --enemies, or give it a faster core.");
  }
}

bool SnapshotSender::next_tick_is_quiet() const {
  SnapshotPacer next = pacer_;
  next.begin_tick(roster_.people(), {});
  return std::ranges::none_of(roster_, [&](const Seat& seat) {
    return seat.client && (!seat.has_map() || next.due(seat.id, seat.client->snapshots.backoff.full_rate()));
  });
}

/// Receipts wait in the connection until the next snapshot, when the viewer is in the cache anyway.
void SnapshotSender::take_receipts(const Seat& seat, bool standing_still) {
  Viewer& viewer = seat.client->snapshots.viewer;
  while (const std::optional<Receipt> receipt = seat.client->connection->next_receipt()) {
    counters_.lost += receipt->acked ? 0 : 1;
    viewer.settled(receipt->number, receipt->acked);
    seat.client->snapshots.edits.settled(receipt->number, receipt->acked);
    // A pause has no next tick to make up for a newcomer's only snapshot, so that one is sent again.
    if (!receipt->acked && standing_still && viewer.views.count() == 1) viewer = {.player = seat.id};
  }
}

/// A match that stands still sends no more snapshots to repeat edits in.
void SnapshotSender::send_edits(Client& client, bool standing_still) {
  EditStream& stream = client.snapshots.edits;
  bool queued = false;
  while (client.connection->backlog() < edit_window) {
    const std::optional<TerrainEdits> message = stream.next_message(edit_log_, live_.world(), standing_still);
    if (!message) break;
    client.send_reliably(*message);
    queued = true;
  }
  if (queued) transport_.flush(client.peer);
  if (stream.is_lost(edit_log_)) client.overflowed = true;
}

void SnapshotSender::send_snapshot(Client& client, Instant now, Duration late) {
  const World& world = live_.world();
  Viewer& viewer = client.snapshots.viewer;
  client.snapshots.backoff.observe(has_room_for_full_rate(*client.connection), now);
  const std::size_t budget = client.connection->payload_budget(now);
  if (budget == 0 || (viewer.views.count() > 0 && viewer.views.last_tick() == world.now)) return;

  std::array<std::uint8_t, max_payload_size> buffer;
  const SnapshotOrder order{client.inputs.buffer.take_timing(world.now, now - late), client.inputs.lag(),
                            client.snapshots.edits.due(edit_log_)};
  const WrittenSnapshot written = replicator_.write(viewer, world, order, ByteSpan(buffer).first(budget));
  for (const Body& body : replicator_.snapshot().view.bodies) {
    if (body.state.kind != BodyKind::player) break;
    if (!client.standings.introduced[index_of(body.id)]) standings_.introduce(client, body.id);
  }
  const PacketNumber packet = transport_.send(client.peer, written.bytes);
  viewer.sent(replicator_.snapshot(), written.event_count, packet);
  client.snapshots.edits.sent(replicator_.snapshot().edits, packet);
  ++counters_.sent;
}

}  // namespace gridfire
