#include "client/swarm/swarm.hpp"

#include <deque>
#include <thread>

#include "client/session/shared_work.hpp"
#include "common/core/error.hpp"
#include "common/dial/client_socket.hpp"

namespace gridfire {
namespace {

/// Handshakes are spread out, so that those who have joined keep their frame rate.
constexpr int joins_a_frame = 16;

/// What the players of a swarm share.
struct SwarmShared {
  const SwarmSettings& settings;
  std::vector<Address> addresses;
  std::shared_ptr<SharedWork> work = std::make_shared<SharedWork>();
  SharedPaths paths;
  SwarmReport report;
  Instant started = now();
};

/// One player of the swarm.
class SwarmPlayer {
 public:
  SwarmPlayer(SwarmShared& shared, int number, Instant start)
      : shared_(shared),
        number_(number),
        socket_(shared.addresses, shared.settings.invite, shared.settings.faults,
                shared.settings.seed + max_players + number),
        now_(start),
        autoplayer_(shared.settings.style, scramble(shared.settings.seed) + scramble(number), shared.paths,
                    shared.report.feel) {}

  /// Returns whether it is still connected.
  bool frame(Instant time) {
    if (ended() || !unreachable_.empty()) return false;
    now_ = time;
    try {
      if (!socket_.ready(now_)) return true;
    } catch (const Error& error) {
      unreachable_ = error.what();
      return false;
    }
    if (!session_) start_session();
    socket_.receive(now_,
                    [this](ByteView datagram, Instant arrival) { autoplayer_.receive(*session_, datagram, arrival); });
    autoplayer_.play(*session_, now_);
    socket_.flush(now_);
    if (!joined_ && session_->stage() == Stage::playing) joined_ = now_;
    return true;
  }

  void finish() {
    SwarmReport& report = shared_.report;
    const LinkReport own = session_ ? session_->report() : LinkReport{};
    if (!unreachable_.empty()) {
      ++report.failures[unreachable_];
    } else if (ended()) {
      ++report.failures[session_->ending().text];
    } else if (!joined_) {
      ++report.failures["It was still joining when the time was up."];
    }
    if (joined_) {
      ++report.joined;
      report.dropped += ended() ? 1 : 0;
      report.relayed += socket_.relayed() && !ended() ? 1 : 0;
      report.slowest_join = std::max(report.slowest_join, *joined_ - shared_.started);
      report.played += now_ - *joined_;
      report.round_trips += own.round_trip;
    }
    for (const auto total :
         {&LinkReport::snapshots, &LinkReport::bodies_seen, &LinkReport::decode_errors, &LinkReport::bytes_in,
          &LinkReport::bytes_out, &LinkReport::shots, &LinkReport::hits, &LinkReport::kills}) {
      report.totals.*total += own.*total;
    }
    if (session_) session_->leave(now_);
    socket_.flush(Instant::max());
  }

  void flush(Instant time) { socket_.flush(time); }

 private:
  /// A hub may take a while to find the server, and that must not count against the session's patience.
  void start_session() {
    session_.emplace(SessionSettings{.name = shared_.settings.name + " " + std::to_string(number_ + 1),
                                     .identity = shared_.settings.identities.empty()
                                                     ? std::nullopt
                                                     : std::optional(shared_.settings.identities[number_]),
                                     .password = shared_.settings.invite.password,
                                     .server_key = shared_.settings.invite.key},
                     SessionServices{.send = [this](ByteView datagram) { socket_.send(datagram, now_); },
                                     .entropy = system_entropy,
                                     .shared = shared_.work},
                     now_);
  }
  [[nodiscard]] bool ended() const { return session_ && session_->stage() == Stage::ended; }

  SwarmShared& shared_;
  int number_;
  ClientSocket socket_;
  Instant now_;
  std::optional<Instant> joined_;
  std::string unreachable_;  ///< Why a hub gave no way to the server.
  std::optional<Session> session_;
  Autoplayer autoplayer_;
};

}  // namespace

SwarmReport run_swarm(const SwarmSettings& settings, const std::function<bool()>& stopped) {
  SwarmShared shared{.settings = settings, .addresses = resolve(settings.invite.host, settings.invite.port)};
  std::deque<SwarmPlayer> players;
  constexpr auto frame_length = std::chrono::ceil<Duration>(Ticks{1});
  for (Instant due = shared.started; now() - shared.started < settings.length && !stopped();) {
    for (int i = 0; i < joins_a_frame && std::ssize(players) < settings.count; ++i) {
      players.emplace_back(shared, static_cast<int>(players.size()), now());
    }
    bool any_left = false;
    for (SwarmPlayer& player : players) any_left |= player.frame(now());
    if (!any_left) break;
    due = std::max(due + frame_length, now());
    // A delayed datagram leaves when its time comes. If it waited for a frame, the link would be worse than was asked.
    for (; settings.faults.delay > 0ms && now() + 1ms < due; std::this_thread::sleep_for(1ms)) {
      for (SwarmPlayer& player : players) player.flush(now());
    }
    std::this_thread::sleep_until(due);
  }
  for (SwarmPlayer& player : players) player.finish();
  if (const int unstarted = settings.count - static_cast<int>(players.size()); unstarted > 0) {
    shared.report.failures["The swarm ended before it could try."] = unstarted;
  }
  return shared.report;
}

}  // namespace gridfire
