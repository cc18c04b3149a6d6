// What a browser player costs a real server, against a desktop player who plays the same game.

#include <benchmark/benchmark.h>

#include <deque>
#include <thread>

#include "client/session/shared_work.hpp"
#include "client/swarm/autoplayer.hpp"
#include "common/io/udp_socket.hpp"
#include "tests/bench/server_under_test.hpp"
#include "tests/support/channel/browser_end.hpp"

namespace gridfire {
namespace {

constexpr Duration measured_length = 8s;

struct BenchShared {
  std::shared_ptr<SharedWork> work = std::make_shared<SharedWork>();
  SharedPaths paths;
  Feel feel;
};

class BenchPlayer {
 public:
  BenchPlayer(const ServerUnderTest& server, bool browser, int number, BenchShared& shared)
      : server_{server.address}, shared_(shared), autoplayer_(Style::roam, number, shared.paths, shared.feel) {
    if (browser) channel_.emplace(server.access, system_entropy, std::bind_front(&BenchPlayer::transmit, this), now());
  }

  void frame() {
    socket_.drain([this](const Route&, ByteView datagram, Instant arrival) {
      const auto take = [&](ByteView message) { autoplayer_.receive(session_.value(), message, arrival); };
      channel_ ? channel_->receive(datagram, arrival, take) : take(datagram);
    });
    if (channel_) channel_->update(now());
    if (!session_ && (!channel_ || channel_->is_open())) {
      const auto send = [this](ByteView datagram) { channel_ ? channel_->send(datagram) : transmit(datagram); };
      session_.emplace(SessionSettings{.name = "Bench"},
                       SessionServices{.send = send, .entropy = system_entropy, .shared = shared_.work}, now());
    }
    if (session_) autoplayer_.play(*session_, now());
  }

  [[nodiscard]] bool playing() const { return session_ && session_->stage() == Stage::playing; }
  [[nodiscard]] double snapshots() const { return static_cast<double>(session_->report().snapshots); }

 private:
  void transmit(ByteView datagram) { socket_.send(server_, datagram); }

  Route server_;
  BenchShared& shared_;
  UdpSocket socket_{{.bind = Address::loopback()}};
  std::optional<BrowserEnd> channel_;
  std::optional<Session> session_;
  Autoplayer autoplayer_;
};

struct ServerCost {
  double cpu_percent = 0;
  double kib = 0;
  double snapshots_per_s = 0;
};

ServerCost cost_of(int count, bool browser) {
  const ServerUnderTest server({"--mode", "dm", "--bots", "0", "--max-players", "256", "--damage-scale", "0",
                                "--snapshot-rate", count > 64 ? "30" : "60"});
  BenchShared shared;
  std::deque<BenchPlayer> players;
  for (int i = 0; i < count; ++i) players.emplace_back(server, browser, i, shared);
  const auto play_for = [&](Duration length) {
    const Instant end = now() + length;
    for (Instant due = now(); due < end; std::this_thread::sleep_until(due)) {
      for (BenchPlayer& player : players) player.frame();
      due = std::max(due + std::chrono::ceil<Duration>(Ticks{1}), now());
    }
  };
  const auto snapshots = [&] {
    double sum = 0;
    for (const BenchPlayer& player : players) sum += player.snapshots();
    return sum / count;
  };
  for (int waited = 0; !std::ranges::all_of(players, &BenchPlayer::playing); ++waited) {
    if (waited == 30) throw Error("Not every player joined: {}", server.log());
    play_for(1s);
  }
  play_for(2s);

  const double cpu_before = server.cpu_seconds();
  const double snapshots_before = snapshots();
  play_for(measured_length);
  constexpr double seconds = measured_length / 1.0s;
  return {100 * (server.cpu_seconds() - cpu_before) / seconds, server.resident_kib(),
          (snapshots() - snapshots_before) / seconds};
}

/// The argument is the number of players. `ratio` leaves out what a server with one desktop player costs.
void browser_against_desktop(benchmark::State& state) {
  const int count = static_cast<int>(state.range(0));
  while (state.KeepRunning()) {
    const ServerCost one = cost_of(1, false);
    const ServerCost desktop = cost_of(count, false);
    const ServerCost browser = cost_of(count, true);
    state.counters["desktop_cpu_%"] = desktop.cpu_percent;
    state.counters["browser_cpu_%"] = browser.cpu_percent;
    state.counters["ratio"] = (browser.cpu_percent - one.cpu_percent) / (desktop.cpu_percent - one.cpu_percent);
    state.counters["desktop_snapshots"] = desktop.snapshots_per_s;
    state.counters["browser_snapshots"] = browser.snapshots_per_s;
    state.counters["kib_per_channel"] = (browser.kib - desktop.kib) / count;
  }
}
BENCHMARK(browser_against_desktop)->Iterations(1)->Unit(benchmark::kSecond)->Arg(16)->Arg(64)->Arg(200);

}  // namespace
}  // namespace gridfire
