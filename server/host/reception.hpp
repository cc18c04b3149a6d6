#pragma once

#include "server/host/commands.hpp"
#include "server/host/credentials.hpp"
#include "server/host/host.hpp"

namespace gridfire {

/// Connections beside those of players: admins, and people who are joining or being told that the server is full.
constexpr std::size_t spare_connections = 1024;

/// Follows each of the listener's connections from pending to seated or refused, and hands its messages to the room or
/// to the admin commands.
class Reception {
 public:
  Reception(Listener& listener, Room& room, Credentials& credentials, const BanList& bans, AdminCommands& commands,
            WriteLog log)
      : listener_(listener),
        room_(room),
        credentials_(credentials),
        bans_(bans),
        commands_(commands),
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

    [[nodiscard]] bool pending() const { return peer != Peer{} && seat == nobody && !admin_program; }
  };

  void open(Peer peer, Instant now);
  void take_packet(const PeerEvent& event, Instant now);
  void take_from_pending(Slot& slot, const ClientMessage& message, Instant now);
  void take_from_player(Seat& seat, const ClientMessage& message, Instant now);
  void admit(Slot& slot, Join request, Instant now);
  void answer_admin(Slot& slot, const AdminRequest& request, Instant now);
  void run_chat_command(Seat& seat, std::string_view line, Instant now);
  bool proves_admin(Peer peer, const Proof& proof, Instant now);
  void dismiss(Peer peer, const Disconnect& disconnect, Instant now);

  Listener& listener_;
  Room& room_;
  Credentials& credentials_;
  const BanList& bans_;
  AdminCommands& commands_;
  WriteLog log_;
  std::vector<Slot> slots_;  ///< By the listener's index.
  HostCounters counters_;
  Allowance refusal_lines_{.burst = 10, .interval = 5s};
};

}  // namespace gridfire
