#pragma once

#include "server/replicate/replicator.hpp"
#include "server/replicate/snapshot_pacer.hpp"
#include "server/room/live_match.hpp"
#include "server/room/room_transport.hpp"
#include "server/room/standings.hpp"

namespace gridfire {

struct SnapshotCounters {
  std::int64_t sent = 0;
  std::int64_t shed = 0;
  std::int64_t lost = 0;
};

/// Chooses who is due a snapshot on each tick, and sends it, with the standings that go along.
class SnapshotSender {
 public:
  SnapshotSender(const Roster& roster, const LiveMatch& live, Standings& standings, const RoomTransport& transport,
                 WriteLog log, std::optional<int> rate)
      : roster_(roster),
        live_(live),
        standings_(standings),
        transport_(transport),
        log_(std::move(log)),
        pacer_(rate) {}

  /// A new match has begun.
  void restart() {
    replicator_ = {};
    edit_log_ = {};
  }
  /// Call it after each step.
  void observe_step();
  /// Call it in place of that when a newcomer's first snapshot may be of a match that has not had a step.
  void observe_standstill() { replicator_.observe(live_.world()); }
  /// Call it on every tick. `late` is how long ago the tick was due, and `standing_still` says that it had no step.
  void send(Instant now, Duration late, bool standing_still);
  /// Whether nobody is due a snapshot on the next tick, or is loading the map.
  [[nodiscard]] bool next_tick_is_quiet() const;

  [[nodiscard]] const SnapshotCounters& counters() const { return counters_; }

 private:
  int choose_due();
  void take_receipts(const Seat& seat, bool standing_still);
  void send_edits(Client& client, bool standing_still);
  void send_snapshot(Client& client, Instant now, Duration late);

  const Roster& roster_;
  const LiveMatch& live_;
  Standings& standings_;
  const RoomTransport& transport_;
  WriteLog log_;

  SnapshotPacer pacer_;
  Replicator replicator_;
  EditLog edit_log_;
  std::vector<const Seat*> due_;
  SnapshotCounters counters_;
  Allowance overload_lines_{.burst = 1, .interval = 30s};
};

}  // namespace gridfire
