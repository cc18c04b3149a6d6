// What the transport costs a server, without its socket. The clients' work is not timed.

#include <benchmark/benchmark.h>
#include <malloc.h>

#include "tests/support/transport/transport_rig.hpp"

namespace gridfire {
namespace {

/// A listener and its clients, each connected by a real handshake.
class Crowd {
 public:
  Crowd()
      : listener_(
            {.key = TransportRig::server_key()}, entropy_,
            [this](const Route& route, ByteView datagram) { down_.send(route, datagram, now_); },
            [this](const PeerEvent& event) {
              if (event.kind == PeerEvent::Kind::connected) peers_.push_back(event.peer);
              while (listener_.connection(event.peer).next_receipt()) continue;
            }) {}

  /// Returns the server's time.
  Duration connect_one() {
    const Route route{Address::loopback(static_cast<std::uint16_t>(dialers_.size()))};
    const auto send = [this, route](ByteView datagram) { up_.send(route, datagram, now_); };
    dialers_.emplace_back(DialerSettings{}, entropy_, send, now_ += 1ms).update(now_);
    Duration spent{};
    while (dialers_.back().state() == DialState::connecting) spent += serve([] {});
    return spent;
  }

  /// One round: every client sends `input`, and is sent `snapshot`. Returns the server's time.
  Duration play(ByteView input, ByteView snapshot) {
    now_ += 33ms;
    for (Dialer& dialer : dialers_) input.empty() ? dialer.update(now_) : void(dialer.send(input, now_));
    return serve([&] {
      for (const Peer peer : snapshot.empty() ? std::span<Peer>() : peers_) listener_.send(peer, snapshot, now_);
      listener_.update(now_);
    });
  }

  void drop_clients() {
    dialers_ = std::vector<Dialer>();
    up_ = down_ = FaultyLink();
  }

 private:
  Duration serve(const std::function<void()>& work) {
    std::vector<std::pair<Route, Bytes>> arrived;
    up_.deliver(now_, [&](const Route& route, ByteView bytes) {
      arrived.emplace_back(route, Bytes(bytes.begin(), bytes.end()));
    });
    const Instant start = std::chrono::steady_clock::now();
    for (const auto& [route, datagram] : arrived) listener_.receive(route, datagram, now_);
    work();
    const Duration spent = std::chrono::steady_clock::now() - start;
    down_.deliver(now_,
                  [&](const Route& route, ByteView datagram) { dialers_[route.remote.port].receive(datagram, now_); });
    return spent;
  }

  Instant now_{1h};
  Entropy entropy_ = repeatable_entropy(1);
  FaultyLink up_;
  FaultyLink down_;
  std::vector<Peer> peers_;
  std::vector<Dialer> dialers_;
  Listener listener_;
};

void report(benchmark::State& state, Duration spent) {
  state.SetIterationTime(std::chrono::duration<double>(spent).count());
}

void server_handshake(benchmark::State& state) {
  Crowd crowd;
  while (state.KeepRunning()) report(state, crowd.connect_one());
}
BENCHMARK(server_handshake)->UseManualTime()->Iterations(1000)->Unit(benchmark::kMicrosecond);

/// The arguments are the clients, and the bytes of an input and of a snapshot. Without payloads, all are idle.
void server_round(benchmark::State& state) {
  const auto heap = [] { return static_cast<double>(mallinfo2().uordblks); };
  const double before = heap();
  Crowd crowd;
  for (int i = 0; i < state.range(0); ++i) crowd.connect_one();
  const Bytes input(state.range(1));
  const Bytes snapshot(state.range(2));
  while (state.KeepRunning()) report(state, crowd.play(input, snapshot));
  crowd.drop_clients();
  state.counters["bytes_per_connection"] = (heap() - before) / static_cast<double>(state.range(0));
}
BENCHMARK(server_round)
    ->UseManualTime()
    ->Iterations(300)
    ->Unit(benchmark::kMicrosecond)
    ->Args({1000, 20, 200})
    ->Args({4096, 0, 0});

}  // namespace
}  // namespace gridfire
