// A match on a real server that this program starts on loopback, with and without a flood.

#include <benchmark/benchmark.h>

#include <deque>
#include <fstream>
#include <sstream>
#include <thread>

#include "common/core/random.hpp"
#include "common/io/system.hpp"
#include "common/io/udp_socket.hpp"
#include "common/net/dialer.hpp"
#include "common/net/handshake/plain_packet.hpp"
#include "common/protocol/messages.hpp"
#include "tests/support/process.hpp"

namespace gridfire {
namespace {

constexpr Duration flood_length = 20s;

double number_after(const std::string& text, const std::string& label) {
  const std::size_t at = text.find(label);
  if (at == std::string::npos) throw std::runtime_error("There is no " + label + " in: " + text);
  return std::stod(text.substr(at + label.size()));
}

double resident_kib(const TestProcess& process) {
  std::stringstream status;
  status << std::ifstream("/proc/" + std::to_string(process.id()) + "/status").rdbuf();
  return number_after(status.str(), "VmRSS:");
}

class Flood {
 public:
  explicit Flood(const Address& server) : server_{server} {}

  /// A third each: random bytes, hellos without a cookie, and status queries.
  void send_junk() {
    DatagramBuffer buffer;
    const int kind = random_.below(3);
    for (std::uint8_t& byte : ByteSpan(buffer).first(16)) byte = static_cast<std::uint8_t>(random_.next());
    std::fill(buffer.begin() + 16, buffer.end(), buffer[0]);
    const PlainPacket request{kind == 1 ? PlainKind::hello : PlainKind::status_query, protocol_version, random_.next()};
    junk_.send(server_, kind == 0 ? ByteView(buffer).first(random_.between(1, max_datagram_size))
                                  : write_plain_packet(request, buffer));
  }

  /// From a new port, so that it takes a place of its own at the server.
  void start_handshake() {
    Stranger& stranger = strangers_.emplace_back();
    const auto send = [this, &stranger](ByteView datagram) { stranger.socket.send(server_, datagram); };
    stranger.dialer.emplace(DialerSettings{.version = protocol_version}, system_entropy, send, now());
    stranger.dialer->update(now());
    if (strangers_.size() <= 100) return;
    // The oldest has its cookie by now. It returns it, which costs the server the key exchange, and goes away.
    Stranger& oldest = strangers_.front();
    oldest.socket.drain([&](const Route&, ByteView datagram) {
      if (const auto packet = read_plain_packet(datagram); !packet || packet->kind != PlainKind::cookie) return;
      oldest.dialer->receive(datagram, now());
      ++cookies_returned;
    });
    strangers_.pop_front();
  }

  double cookies_returned = 0;

 private:
  struct Stranger {
    UdpSocket socket{{.bind = Address::loopback()}};
    std::optional<Dialer> dialer;
  };

  Route server_;
  Random random_;
  UdpSocket junk_{{.bind = Address::loopback()}};
  std::deque<Stranger> strangers_;
};

/// The arguments are junk datagrams and unfinished handshakes a second.
void match_under_flood(benchmark::State& state) {
  TestProcess server({program("gridfire-server"), "--bind", "127.0.0.1", "--port", "0", "--metrics-port", "0"});
  if (!server.says("gridfire://")) return state.SkipWithError(server.errors().c_str());
  const auto log = [&] { return server.output() + server.errors(); };
  const Address address = Address::loopback(static_cast<std::uint16_t>(number_after(log(), "at 127.0.0.1:")));
  const std::string url =
      "http://127.0.0.1:" + std::to_string(static_cast<int>(number_after(log(), "http://127.0.0.1:")));
  const auto swarm = [&](const char* count, const char* seconds) {
    return std::vector<std::string>{
        program("gridfire-swarm"), address.to_string(), "--count", count, "--seconds", seconds, "--json"};
  };
  TestProcess players(swarm("16", "22"));
  std::this_thread::sleep_for(1s);
  const double kib_before = resident_kib(server);
  const std::size_t log_before = log().size();

  Flood flood(address);
  std::optional<TestProcess> newcomer;
  const Instant start = now();
  while (state.KeepRunning()) {
    for (std::int64_t junk = 0, handshakes = 0; now() < start + flood_length; std::this_thread::sleep_for(1ms)) {
      const Duration elapsed = now() - start;
      for (; junk < state.range(0) * elapsed / 1s; ++junk) flood.send_junk();
      for (; handshakes < state.range(1) * elapsed / 1s; ++handshakes) flood.start_handshake();
      if (!newcomer && elapsed > flood_length / 2) newcomer.emplace(swarm("1", "2"));
    }
  }

  const std::string metrics = run_to_end({"curl", "--silent", "--noproxy", "*", url + "/metrics"}).output;
  const auto metric = [&](const std::string& name) { return number_after(metrics, "\ngridfire_" + name); };
  state.counters["handshakes"] = flood.cookies_returned;
  state.counters["grew_kib"] = resident_kib(server) - kib_before;
  state.counters["log_bytes"] = static_cast<double>(log().size() - log_before);
  state.counters["mean_tick_us"] = 1e6 * metric("tick_seconds_sum") / metric("tick_seconds_count");
  state.counters["ticks_over_budget"] = metric("tick_seconds_count") - metric("tick_seconds_bucket{le=\"0.0167\"}");
  state.counters["skipped_s"] = metric("skipped_seconds_total");
  state.counters["newcomer_joined"] = newcomer->wait() == 0 ? 1 : 0;
  if (players.wait() != 0) return state.SkipWithError(players.errors().c_str());
  state.counters["snapshots_per_s"] = number_after(players.output(), "\"snapshots_per_s\":");
}
BENCHMARK(match_under_flood)->Iterations(1)->Unit(benchmark::kSecond)->Args({0, 0})->Args({10'000, 1000});

}  // namespace
}  // namespace gridfire
