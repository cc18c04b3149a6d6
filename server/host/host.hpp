#pragma once

#include <memory>

#include "common/core/origin.hpp"
#include "server/host/command_result.hpp"
#include "server/host/host_settings.hpp"
#include "server/room/match_watcher.hpp"

namespace gridfire {

/// Totals since the host started, for metrics and reports.
struct HostCounters {
  std::int64_t ticks = 0;
  std::int64_t joins = 0;
  std::int64_t timeouts = 0;
  std::array<std::int64_t, disconnect_texts.size()> disconnects{};  ///< By `DisconnectReason`.
  std::int64_t packets_in = 0;
  std::int64_t packets_out = 0;
  std::int64_t bytes_in = 0;
  std::int64_t bytes_out = 0;
  std::int64_t packets_lost = 0;
  std::int64_t packets_refused = 0;  ///< Junk, forgeries and handshakes over the limit.
  std::int64_t snapshots = 0;
  std::int64_t snapshots_shed = 0;
  std::int64_t inputs_missed = 0;
  std::int64_t matches_finished = 0;
  std::int64_t kills = 0;
  std::int64_t objectives = 0;
};

/// A whole server but for its socket, clock and files. It decides who may come into its room, and obeys admins.
class Host {
 public:
  /// Throws `Error` if the first map does not load. `watcher` may be null, and must outlive the host.
  Host(const HostSettings& settings, HostServices services, Instant now, MatchWatcher* watcher = nullptr);
  ~Host();

  /// Takes a datagram that came by `route`, from an origin that its carrier vouches for.
  void receive(const Route& route, const Origin& origin, ByteView datagram, Instant now);
  /// Takes one that came straight over UDP.
  void receive(const Route& route, ByteView datagram, Instant now) {
    receive(route, Origin(route.remote), datagram, now);
  }
  /// Simulates one tick and sends what is due. Call it sixty times a second unless `asleep`, after draining the
  /// socket. `late` is how long ago it was due: a host that falls behind sheds snapshots, and keeps its ticks.
  void tick(Instant now, Duration late = {});
  /// Whether nobody is connected or connecting and no map is loading, so that nothing needs doing until a datagram
  /// arrives.
  [[nodiscard]] bool asleep() const;
  /// Whether the next tick sends no snapshot and nobody is connecting. It may then run just before the tick after it,
  /// which delays nothing that a player sees.
  [[nodiscard]] bool next_tick_can_wait() const;

  /// Runs an admin command, such as "kick Sam", from the console. One that loads a map replies from a later `tick`,
  /// and so do those that follow it meanwhile. One that changes a ban replies when that is stored.
  /// `issuer` stands in the log.
  void command(std::string_view line, Instant now, CommandReply reply, std::string_view issuer = "console");
  /// Stops or resumes the match, as the commands pause and resume do.
  void set_paused(bool paused);
  /// Takes all that is stored about people after another server has changed it, and applies it to those who are here.
  void set_access(StoredAccess access);
  /// Loads the present map again and keeps players where they stand. If it is broken, admins are told why, and the
  /// old one stays. Does nothing while a map is loading.
  void reload_map(Instant now);
  /// Tells everyone that the server is stopping.
  void shut_down(Instant now);

  [[nodiscard]] ServerStatus status() const;
  [[nodiscard]] HostCounters counters() const;
  [[nodiscard]] const Match& match() const;

 private:
  class Impl;
  std::unique_ptr<Impl> impl_;
};

}  // namespace gridfire
