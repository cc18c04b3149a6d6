// A match on a real server that this program starts on loopback, with and without a flood.

#include <benchmark/benchmark.h>

#include <deque>
#include <thread>

#include "common/core/random.hpp"
#include "common/io/system.hpp"
#include "common/io/udp_socket.hpp"
#include "common/net/dialer.hpp"
#include "common/net/handshake/plain_packet.hpp"
#include "common/protocol/messages.hpp"
#include "tests/bench/server_under_test.hpp"
#include "tests/support/channel/browser_end.hpp"

namespace gridfire {
namespace {

constexpr Duration flood_length = 20s;

class Flood {
 public:
  explicit Flood(const ServerUnderTest& server)
      : server_{server.address},
        access_(server.access),
        check_(browser_check("gridfire:flood", StunKey(access_.password), Bytes(12))),
        client_hello_(DtlsSession(BrowserEnd::dtls_context()).flight().at(0)) {}

  /// A sixth each: random bytes, hellos without a cookie, status queries, ICE checks, DTLS hellos without a cookie, and
  /// SCTP chunks.
  void send_junk() {
    DatagramBuffer buffer;
    const int kind = random_.below(6);
    if (kind == 5) return send_chunk();
    if (kind >= 3) {
      junk_.send(server_, kind == 3 ? check_ : client_hello_);
      return;
    }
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

  /// A browser returns its cookie, which costs the server the key exchange and a signature, and goes away.
  void start_channel() {
    Visitor& visitor = visitors_.emplace_back();
    const auto send = [this, &visitor](ByteView datagram) { visitor.socket.send(server_, datagram); };
    visitor.end.emplace(access_, system_entropy, send, now());
    for (Visitor& each : visitors_) {
      if (each.answers == 2) continue;
      each.socket.drain([&](const Route&, ByteView datagram) {
        if (each.answers == 2) return;
        each.end->receive(datagram, now(), {});
        if (++each.answers == 2) ++dtls_cookies_returned;
      });
    }
    if (visitors_.size() > 100) visitors_.pop_front();
  }

  double cookies_returned = 0;
  double dtls_cookies_returned = 0;
  double chunks_sent = 0;

 private:
  /// Sends a chunk of any type with random contents on an open channel, and opens another if that one is ended.
  void send_chunk() {
    std::optional<BrowserEnd>& end = insider_.end;
    if (!end || end->stage() == BrowserEnd::Stage::closed) {
      const auto send = [this](ByteView datagram) { insider_.socket.send(server_, datagram); };
      end.emplace(access_, system_entropy, send, now());
    }
    insider_.socket.drain([&](const Route&, ByteView datagram) { end->receive(datagram, now(), [](ByteView) {}); });
    end->update(now());
    if (!end->is_open()) return;
    // Types 6 to 8 would end the channel, and the flood would be mostly handshakes.
    constexpr std::array<std::uint8_t, 9> types{0, 1, 3, 4, 5, 10, 64, 130, 192};
    Bytes value(random_.below(200));
    for (std::uint8_t& byte : value) byte = static_cast<std::uint8_t>(random_.next());
    end->send_chunk(static_cast<ChunkType>(types.at(random_.below(types.size()))), value.size() % 8, {value});
    ++chunks_sent;
  }

  struct Visitor {
    UdpSocket socket{{.bind = Address::loopback()}};
    std::optional<BrowserEnd> end;
    int answers = 0;
  };
  struct Stranger {
    UdpSocket socket{{.bind = Address::loopback()}};
    std::optional<Dialer> dialer;
  };

  Route server_;
  ChannelAccess access_;
  Bytes check_;
  Bytes client_hello_;
  Random random_;
  UdpSocket junk_{{.bind = Address::loopback()}};
  std::deque<Stranger> strangers_;
  std::deque<Visitor> visitors_;
  Visitor insider_;
};

/// The arguments are junk datagrams, unfinished handshakes and unfinished DTLS handshakes a second.
void match_under_flood(benchmark::State& state) {
  const ServerUnderTest server({"--metrics-port", "0"});
  const Address address = server.address;
  const auto metrics_port = static_cast<std::uint16_t>(number_after(server.log(), "Metrics are at http://127.0.0.1:"));
  const auto swarm = [&](const char* count, const char* seconds) {
    return std::vector<std::string>{
        program("gridfire-swarm"), address.to_string(), "--count", count, "--seconds", seconds, "--json"};
  };
  TestProcess players(swarm("16", "22"));
  std::this_thread::sleep_for(1s);
  const double kib_before = server.resident_kib();
  const std::size_t log_before = server.log().size();

  Flood flood(server);
  std::optional<TestProcess> newcomer;
  const Instant start = now();
  while (state.KeepRunning()) {
    for (std::int64_t junk = 0, handshakes = 0, channels = 0; now() < start + flood_length;
         std::this_thread::sleep_for(1ms)) {
      const Duration elapsed = now() - start;
      for (; junk < state.range(0) * elapsed / 1s; ++junk) flood.send_junk();
      for (; handshakes < state.range(1) * elapsed / 1s; ++handshakes) flood.start_handshake();
      for (; channels < state.range(2) * elapsed / 1s; ++channels) flood.start_channel();
      if (!newcomer && elapsed > flood_length / 2) newcomer.emplace(swarm("1", "2"));
    }
  }

  const std::string metrics = http_exchange(Address::loopback(metrics_port), {"GET", "/metrics"}, 5s).value().body;
  const auto metric = [&](const std::string& name) { return number_after(metrics, "\ngridfire_" + name); };
  state.counters["handshakes"] = flood.cookies_returned;
  state.counters["dtls_handshakes"] = flood.dtls_cookies_returned;
  state.counters["sctp_chunks"] = flood.chunks_sent;
  state.counters["grew_kib"] = server.resident_kib() - kib_before;
  state.counters["log_bytes"] = static_cast<double>(server.log().size() - log_before);
  state.counters["mean_tick_us"] = 1e6 * metric("tick_seconds_sum") / metric("tick_seconds_count");
  state.counters["ticks_over_budget"] = metric("tick_seconds_count") - metric("tick_seconds_bucket{le=\"0.0167\"}");
  state.counters["skipped_s"] = metric("skipped_seconds_total");
  state.counters["newcomer_joined"] = newcomer->wait() == 0 ? 1 : 0;
  if (players.wait() != 0) return state.SkipWithError(players.errors().c_str());
  state.counters["snapshots_per_s"] = number_after(players.output(), "\"snapshots_per_s\":");
}
BENCHMARK(match_under_flood)->Iterations(1)->Unit(benchmark::kSecond)->Args({0, 0, 0})->Args({10'000, 1000, 400});

}  // namespace
}  // namespace gridfire
