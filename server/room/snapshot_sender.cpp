#include "server/room/snapshot_sender.hpp"

namespace gridfire {

/// A small gathering gets all its snapshots on the same tick, which lets the server sleep through the other. A crowd
/// gets half of them on each tick, and under load they spread evenly.
void SnapshotSender::add(const Seat& seat) const {
  const auto slot = static_cast<int>(seat.id);
  const int half = slot < 2 * small_gathering ? slot / small_gathering : slot % 2;
  const int spread = slot < small_gathering ? 0 : slot * 317 % LoadShedder::full_income;
  seat.client->snapshots.credit = static_cast<int>((ticks_ + half) % 2) * LoadShedder::full_income + spread;
}

void SnapshotSender::observe_step() {
  if (roster_.people() == 0) return;
  replicator_.observe(live_.world());
  for (const WorldEvent& event : live_.world().events) {
    if (event.only_for == nobody) continue;
    if (Client* client = roster_[event.only_for].client.get()) client->snapshots.viewer.events.add(event.event);
  }
}

bool SnapshotSender::next_tick_is_quiet() const {
  if (roster_.people() > small_gathering || shedder_.shedding()) return false;
  return std::ranges::none_of(roster_, [](const Seat& seat) {
    return seat.client && (!seat.has_map() || seat.client->snapshots.credit >= LoadShedder::full_income);
  });
}

/// Fills `due_`, and returns how many clients get snapshots at all.
std::int64_t SnapshotSender::choose_due(int rate) {
  std::int64_t served = 0;
  due_.clear();
  for (const Seat& seat : roster_) {
    if (!seat.client) continue;
    served += seat.has_map() ? 1 : 0;
    int& credit = seat.client->snapshots.credit += rate;
    if (credit < LoadShedder::price) continue;
    credit -= LoadShedder::price;
    if (seat.has_map()) due_.push_back(&seat);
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
  ++ticks_;
  const int rate = shedder_.income(late);
  const std::int64_t served = choose_due(rate);
  // A crowd's clients do not fit in the cache. While one is served, the next ones are fetched, a pointer at a time.
  for (std::size_t i = 0; i < due_.size(); ++i) {
    const auto ahead = [&](std::size_t by) -> const Seat& { return *due_[std::min(i + by, due_.size() - 1)]; };
    prefetch_object(ahead(4).client);
    prefetch_object(*ahead(3).client);
    transport_.prefetch(ahead(2).client->peer);
    prefetch_object(live_.world().player(ahead(2).id));
    ahead(1).client->connection->prefetch();
    ahead(1).client->snapshots.viewer.prefetch();
    take_receipts(*due_[i], standing_still);
    standings_.send(*due_[i]);
    send_snapshot(*due_[i]->client, now);
  }
  if (!shedder_.shedding() || served == 0) return;
  counters_.shed += (served * (LoadShedder::full_income - rate) + LoadShedder::price - 1) / LoadShedder::price;
  if (overload_lines_.take(now)) {
    log_(Severity::warning, "overload",
         "The server cannot keep up, and sends fewer snapshots so as to keep its ticks. Lower --max-players, "
         "--bots or --enemies, or give it a faster core.");
  }
}

/// Receipts wait in the connection until the next snapshot, when the viewer is in the cache anyway.
void SnapshotSender::take_receipts(const Seat& seat, bool standing_still) {
  Viewer& viewer = seat.client->snapshots.viewer;
  while (const std::optional<Receipt> receipt = seat.client->connection->next_receipt()) {
    counters_.lost += receipt->acked ? 0 : 1;
    viewer.settled(receipt->number, receipt->acked);
    // A pause has no next tick to make up for a newcomer's only snapshot, so that one is sent again.
    if (!receipt->acked && standing_still && viewer.views.count() == 1) viewer = {.player = seat.id};
  }
}

void SnapshotSender::send_snapshot(Client& client, Instant now) {
  const World& world = live_.world();
  Viewer& viewer = client.snapshots.viewer;
  const std::size_t budget = client.connection->payload_budget(now);
  if (budget == 0 || (viewer.views.count() > 0 && viewer.views.last_tick() == world.now)) return;

  std::array<std::uint8_t, max_payload_size> buffer;
  const SnapshotOrder order{live_.epoch(), client.inputs.buffer.report_ahead(), client.inputs.lag()};
  const WrittenSnapshot written = replicator_.write(viewer, world, order, ByteSpan(buffer).first(budget));
  for (const Body& body : replicator_.snapshot().view.bodies) {
    if (body.state.kind != BodyKind::player) break;
    if (!client.standings.introduced[index_of(body.id)]) standings_.introduce(client, body.id);
  }
  viewer.sent(replicator_.snapshot(), written.event_count, transport_.send(client.peer, written.bytes));
  ++counters_.sent;
}

}  // namespace gridfire
