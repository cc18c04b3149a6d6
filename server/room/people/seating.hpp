#pragma once

#include "server/room/feed.hpp"
#include "server/room/people/lineup.hpp"
#include "server/room/room_transport.hpp"

namespace gridfire {

/// Decides who has a seat: it finds one for each newcomer, keeps it for a person who is away, and takes it from the
/// idle.
class Seating {
 public:
  Seating(const RoomSettings& settings, Roster& roster, Lineup& lineup, Feed& feed, const RoomTransport& transport,
          WriteLog log)
      : settings_(settings),
        roster_(roster),
        lineup_(lineup),
        feed_(feed),
        transport_(transport),
        log_(std::move(log)) {}

  /// Gives the seat that is kept for `token`, or null. A connection that still holds it is the person's own ghost, and
  /// is closed.
  Seat* reclaim(const ReturnToken& token, Role role, Instant now);
  /// Gives a free seat, or null if the room is full. Those who have left give way, then bots, and then the idle.
  Seat* make_room(Role role, Instant now);
  /// The connection has ended, and the seat is kept for a while. `state` is `dropped` or `left`.
  void step_away(Seat& seat, SeatState state, Instant now);
  /// Frees a person's seat, and closes its connection if it has one.
  void expel(Seat& seat, const Disconnect& disconnect);
  /// Frees the seats of those who did not come back, and benches the idle. Call it about once a second.
  void tidy(Instant now);

 private:
  /// Moderators and admins may also take the seats that are kept for them.
  [[nodiscard]] int capacity_for(Role role) const;
  [[nodiscard]] bool is_idle(const Seat& seat, Instant now) const;

  const RoomSettings& settings_;
  Roster& roster_;
  Lineup& lineup_;
  Feed& feed_;
  const RoomTransport& transport_;
  WriteLog log_;
};

}  // namespace gridfire
