#include "client/swarm/swarm.hpp"

#include <deque>
#include <thread>

#include "client/session/shared_work.hpp"
#include "common/io/system.hpp"
#include "common/io/udp_socket.hpp"

namespace gridfire {
namespace {

/// Handshakes are spread out, so that those who have joined keep their frame rate.
constexpr int joins_a_frame = 16;

struct Hive {
  const SwarmSettings& settings;
  std::vector<Address> addresses;
  std::shared_ptr<SharedWork> work = std::make_shared<SharedWork>();
  SharedWays ways;
  SwarmReport report;
  Instant started = now();
};

/// One player of the swarm.
class Drone {
 public:
  Drone(Hive& hive, int number, Instant start)
      : hive_(hive),
        socket_({.receive_buffer = 1 << 18}),
        up_(hive.settings.seed + 2 * std::uint64_t{max_players} + number, hive.settings.faults),
        down_(hive.settings.seed + std::uint64_t{max_players} + number, hive.settings.faults),
        now_(start),
        session_({.name = hive.settings.name + " " + std::to_string(number + 1),
                  .password = hive.settings.invite.password,
                  .server_key = hive.settings.invite.key},
                 {.send = [this](ByteView datagram) { up_.send({}, datagram, now_); },
                  .entropy = system_entropy,
                  .shared = hive.work},
                 start),
        player_(hive.settings.style, scramble(hive.settings.seed) + scramble(number), hive.ways, hive.report.feel) {}

  /// Returns whether it is still connected.
  bool frame(Instant time) {
    if (session_.stage() == Stage::ended) return false;
    now_ = time;
    socket_.drain([this](const Route& route, ByteView datagram, Instant arrival) {
      if (!server_ && std::ranges::count(hive_.addresses, route.remote) > 0) server_ = route.remote;
      if (server_ == route.remote) down_.send(route, datagram, std::min(arrival, now_));
    });
    down_.deliver(now_, [this](const Route&, ByteView datagram, Instant arrival) {
      player_.receive(session_, datagram, arrival);
    });
    player_.play(session_, now_);
    flush(now_);
    if (!joined_ && session_.stage() == Stage::playing) joined_ = now_;
    return true;
  }

  void finish() {
    SwarmReport& report = hive_.report;
    const LinkReport own = session_.report();
    if (session_.stage() == Stage::ended) ++report.failures[session_.ending().text];
    if (session_.stage() < Stage::playing && !joined_) ++report.failures["It was still joining when the time was up."];
    if (joined_) {
      ++report.joined;
      report.dropped += session_.stage() == Stage::ended ? 1 : 0;
      report.slowest_join = std::max(report.slowest_join, *joined_ - hive_.started);
      report.played += now_ - *joined_;
      report.round_trips += own.round_trip;
    }
    for (const auto total :
         {&LinkReport::snapshots, &LinkReport::bodies_seen, &LinkReport::decode_errors, &LinkReport::bytes_in,
          &LinkReport::bytes_out, &LinkReport::shots, &LinkReport::hits, &LinkReport::kills}) {
      report.totals.*total += own.*total;
    }
    session_.leave(now_);
    flush(Instant::max());
  }

 private:
  void flush(Instant until) {
    up_.deliver(until, [this](const Route&, ByteView datagram) {
      // A name may have several addresses. All are called until one answers.
      for (const Address& address : hive_.addresses) {
        if (server_.value_or(address) == address) socket_.send({.remote = address}, datagram);
      }
    });
  }

  Hive& hive_;
  UdpSocket socket_;
  std::optional<Address> server_;
  FaultyLink up_;
  FaultyLink down_;
  Instant now_;
  std::optional<Instant> joined_;
  Session session_;
  Autoplayer player_;
};

}  // namespace

SwarmReport run_swarm(const SwarmSettings& settings, const std::function<bool()>& stopped) {
  Hive hive{.settings = settings, .addresses = resolve(settings.invite.host, settings.invite.port)};
  std::deque<Drone> drones;
  constexpr auto frame_length = std::chrono::ceil<Duration>(Ticks{1});
  for (Instant due = hive.started; now() - hive.started < settings.length && !stopped();) {
    for (int i = 0; i < joins_a_frame && std::ssize(drones) < settings.count; ++i) {
      drones.emplace_back(hive, static_cast<int>(drones.size()), now());
    }
    bool any_left = false;
    for (Drone& drone : drones) any_left |= drone.frame(now());
    if (!any_left) break;
    due = std::max(due + frame_length, now());
    std::this_thread::sleep_until(due);
  }
  for (Drone& drone : drones) drone.finish();
  if (const int unstarted = settings.count - static_cast<int>(drones.size()); unstarted > 0) {
    hive.report.failures["The swarm ended before it could try."] = unstarted;
  }
  return hive.report;
}

}  // namespace gridfire
