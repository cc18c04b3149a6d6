#pragma once

#include "server/host/access/credentials.hpp"
#include "server/host/commands/commands.hpp"
#include "server/host/host.hpp"

namespace gridfire {

/// Connections beside those of players: admins, and people who are joining or being told that the server is full.
constexpr std::size_t spare_connections = 1024;
constexpr std::size_t spare_connections_per_origin = 128;

struct ReceptionParts {
  Listener& listener;
  Room& room;
  Credentials& credentials;
  Admission& admission;
  CommandRunner& commands;
};

/// Follows each of the listener's connections from pending to seated or refused, and hands its messages to the room or
/// to the admin commands.
class Reception {
 public:
  Reception(const ReceptionParts& parts, WriteLog log)
      : listener_(parts.listener),
        room_(parts.room),
        credentials_(parts.credentials),
        admission_(parts.admission),
        commands_(parts.commands),
        log_(std::move(log)) {}

  void take(const PeerEvent& event, Instant now);
  /// Drops pending connections that never joined, and notes players' new origins. Call it about once a second.
  void tidy(Instant now);
  /// Ends a connection that has no seat, or whose seat the room has let go of.
  void close(Peer peer, const Disconnect& disconnect, Instant now);
  void close_all(const Disconnect& disconnect, Instant now);

  /// Holds only the joins, timeouts and disconnects.
  [[nodiscard]] const HostCounters& counters() const { return counters_; }

 private:
  /// What is known of one connection.
  struct Slot {
    Peer peer;
    EntityId seat = nobody;
    Instant since;
    bool admin_program = false;  ///< It has proved the token, and sent its one command.
    Allowance messages{.burst = 60, .interval = 100ms};
    Allowance commands{.burst = 8, .interval = 1s};  ///< It limits only those who have no role.

    [[nodiscard]] bool pending() const { return peer != Peer{} && seat == nobody && !admin_program; }
  };

  void open(Peer peer, Instant now);
  void take_packet(const PeerEvent& event, Instant now);
  void take_from_pending(Slot& slot, const ClientMessage& message, Instant now);
  void take_from_player(Seat& seat, const ClientMessage& message, Instant now);
  void admit(Slot& slot, Join request, Instant now);
  void answer_admin(Slot& slot, const AdminRequest& request, Instant now);
  void queue_answer(Peer peer);
  void log_in(Seat& seat, const AdminLogin& login, Instant now);
  void run_command(Seat& seat, std::vector<std::string> words, bool from_menu, Instant now);
  bool proves_admin(Peer peer, const Proof& proof, Instant now);
  void dismiss(Peer peer, const Disconnect& disconnect, Instant now);

  Listener& listener_;
  Room& room_;
  Credentials& credentials_;
  Admission& admission_;
  CommandRunner& commands_;
  WriteLog log_;
  std::vector<Slot> slots_;  ///< By the listener's index.
  /// What admin programs are still to be sent, by the listener's index. An answer may be larger than a backlog.
  std::map<std::uint32_t, std::deque<Bytes>> answers_;
  HostCounters counters_;
  Allowance refusal_lines_{.burst = 10, .interval = 5s};
};

}  // namespace gridfire
