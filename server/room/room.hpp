#pragma once

#include "server/room/input_intake.hpp"
#include "server/room/lobby/lobby.hpp"
#include "server/room/lobby/signals.hpp"
#include "server/room/people/door.hpp"
#include "server/room/people/names.hpp"
#include "server/room/people/seating.hpp"
#include "server/room/rotation/match_cycle.hpp"
#include "server/room/snapshot_sender.hpp"

namespace gridfire {

/// A person whom the host has let in.
struct Applicant {
  Peer peer;
  Connection* connection = nullptr;
  Origin origin;
  Role role = Role::player;
  Join request;
  Mute mute = Mute::none;
};

/// One match and its people. It owns its parts, and calls them in order.
class Room {
 public:
  /// Throws `Error` if the first map does not load. `watcher` must outlive the room.
  Room(
      const RoomSettings& settings, const RoomServices& services, RoomTransport transport, MatchWatcher& watcher,
      Instant now, RevealsSecret reveals_secret = [](std::string_view) { return false; });
  Room(const Room&) = delete;
  Room& operator=(const Room&) = delete;

  /// Gives null if the room is full.
  Seat* join(const Applicant& arrival, Instant now);
  /// The person's connection has ended. `state` is `dropped` or `left`.
  void step_away(Seat& seat, SeatState state, Instant now);
  void expel(Seat& seat, const Disconnect& disconnect) { seating_.expel(seat, disconnect); }

  /// These two expel a client that breaks the protocol.
  void receive_inputs(Seat& seat, PacketNumber packet, ByteView payload, Instant now);
  void receive(Seat& seat, const ClientMessage& message, Instant now);
  /// Simulates one tick and sends what is due. `late` is how long ago the tick was due.
  void tick(Instant now, Duration late = {});

  /// An admin's pause lasts until the admin ends it, or starts another match.
  void set_paused(bool paused) { paused_ = paused; }
  /// Takes new settings, and drops nobody. Those of a match count from the next start.
  void reconfigure(const RoomSettings& settings, Instant now);
  /// These four are an admin's. They throw `Error` with the reason why they cannot be done.
  void start_now();
  void skip() { cycle_.skip(); }
  void place(Seat& seat, Team team);
  void shuffle_teams();
  /// Takes everyone's points back to zero.
  void new_evening() { evening_.reset_points(); }

  [[nodiscard]] Roster& roster() { return roster_; }
  [[nodiscard]] const Roster& roster() const { return roster_; }
  [[nodiscard]] const LiveMatch& live() const { return live_; }
  [[nodiscard]] MatchCycle& cycle() { return cycle_; }
  [[nodiscard]] const MatchCycle& cycle() const { return cycle_; }
  [[nodiscard]] Feed& feed() { return feed_; }
  [[nodiscard]] Names& names() { return names_; }
  [[nodiscard]] Door& door() { return door_; }
  [[nodiscard]] const InputIntake& inputs() const { return inputs_; }
  [[nodiscard]] const SnapshotSender& snapshots() const { return snapshots_; }
  [[nodiscard]] const RoomSettings& settings() const { return settings_; }
  [[nodiscard]] std::int64_t ticks() const { return ticks_; }

 private:
  /// Who is playing a campaign, from worst to best.
  enum class Attendance : std::uint8_t { none, loading, playing };

  void on_match_begun();
  void on_renamed(const Seat& seat);
  void offer_match(const Seat& seat);
  void note_activity(Seat& seat, Activity activity, Instant now);
  void tidy(Instant now);
  [[nodiscard]] Attendance attendance(Instant now) const;
  void step();

  RoomSettings settings_;
  RoomServices services_;
  RoomTransport transport_;
  MatchWatcher& watcher_;

  Roster roster_;
  LiveMatch live_;
  Lineup lineup_;
  Feed feed_;
  Chat chat_;
  Names names_;
  Door door_;
  Seating seating_;
  Evening evening_;
  MatchCycle cycle_;
  Standings standings_;
  Lobby lobby_;
  InputIntake inputs_;
  SnapshotSender snapshots_;

  std::int64_t ticks_ = 0;
  bool paused_ = false;
  bool campaign_waits_ = false;
};

}  // namespace gridfire
