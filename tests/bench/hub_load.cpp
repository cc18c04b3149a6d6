// A load for a hub on loopback: many registered servers, relayed players who send 60 packets a second each way, and
// perhaps a flood. It reports how long datagrams took from being sent to reaching the other socket.

#include <fmt/core.h>

#include <algorithm>
#include <deque>
#include <thread>

#include "common/hub/hub_guest.hpp"
#include "common/hub/hub_link.hpp"
#include "common/io/process.hpp"
#include "common/io/udp_socket.hpp"
#include "common/net/fields.hpp"

namespace gridfire {
namespace {

constexpr std::size_t input_size = 60;
constexpr std::size_t snapshot_size = 250;
constexpr std::size_t players_per_server = 10;
/// Players send at different moments of a tick, and a server sends to all of its own at once.
constexpr int slices_a_tick = 50;

/// Datagrams that carry the time at which they were sent.
struct Stopwatch {
  ByteView stamped(std::size_t size) {
    FieldWriter(ByteSpan(buffer).subspan(1)).number(now().time_since_epoch().count(), 8);
    sent += running ? 1 : 0;
    buffer[9] = running ? 1 : 0;
    return ByteView(buffer).first(size);
  }
  void arrived(ByteView datagram, Instant arrival) {
    if (datagram[9] != 0) times.push_back(arrival - Instant(Duration(FieldReader(datagram.subspan(1)).number(8))));
  }

  DatagramBuffer buffer{};
  bool running = false;
  std::size_t sent = 0;
  std::vector<Duration> times;
};

/// Each is at an address of its own in 127/8, and many share a socket.
struct LoadServer {
  LoadServer(UdpSocket& socket, const Address& own, const Address& hub)
      : link({.key = KeyPair::generate(system_entropy),
              .report =
                  [this] {
                    return ServerReport{
                        .summary = {"A server with a usual name", "frontier", "dm", static_cast<int>(guests.size())},
                        .listed = true,
                        .fingerprint = std::string(95, 'F'),
                        .ice_password = std::string(32, 'p')};
                  }},
             system_entropy, [&socket, own, hub](const Route& route, ByteView datagram) {
               // Its punches are left out, so that every player stays on the relay.
               if (route.remote == hub) socket.queue({hub, own}, datagram);
             }) {}

  HubLink link;
  std::vector<Route> guests;
};

struct LoadPlayer {
  LoadPlayer(const Address& hub, const HubCode& code)
      : way(
            {{hub}, code}, system_entropy,
            [this, hub](const Address& to, ByteView datagram) {
              if (to == hub) socket.send({hub}, datagram);
            },
            now()) {}

  UdpSocket socket{{.bind = Address::loopback(), .receive_buffer = 1 << 16}};
  HubGuest way;
};

class HubLoad {
 public:
  HubLoad(const Address& hub, std::size_t server_count, std::size_t player_count, int flood_rate)
      : hub_(hub), server_count_(server_count), player_count_(player_count), flood_rate_(flood_rate) {}

  /// Returns whether all servers and players got in.
  bool warm_up() {
    const Instant deadline = now() + 90s;
    const auto registered = [](const LoadServer& server) {
      return server.link.standing().state == HubStanding::State::registered;
    };
    while (servers_.size() < server_count_ || !std::ranges::all_of(servers_, registered)) {
      for (int i = 0; i < 20 && servers_.size() < server_count_; ++i) add_server();
      tick();
      if (now() > deadline) return false;
    }
    while (players_.size() < player_count_ ||
           !std::ranges::all_of(players_, [](const auto& player) { return player.way.ready(); })) {
      for (int i = 0; i < 20 && players_.size() < player_count_; ++i)
        players_.emplace_back(hub_, servers_[players_.size() / players_per_server].link.standing().code);
      tick();
      if (now() > deadline) return false;
    }
    for (int i = 0; i < ticks_per_second; ++i) tick();
    return true;
  }

  void measure(int seconds) {
    const Instant start = now();
    watch_.running = true;
    while (now() - start < seconds * 1s) tick();
    watch_.running = false;
    for (int i = 0; i < 12; ++i) tick();
    std::ranges::sort(watch_.times);
    const auto ms_at = [&](std::size_t per_cent) {
      return std::chrono::duration<double, std::milli>(watch_.times.at(watch_.times.size() * per_cent / 100)).count();
    };
    fmt::print("{} {:.3f} {:.3f} {:.3f}\n", watch_.times.size() / seconds, ms_at(50), ms_at(99),
               100.0 * static_cast<double>(watch_.sent - watch_.times.size()) / static_cast<double>(watch_.sent));
  }

 private:
  static Address address_of(std::size_t number) {
    return Address::v4({127, 1, static_cast<std::uint8_t>(number >> 8), static_cast<std::uint8_t>(number)});
  }

  void add_server() {
    servers_.emplace_back(socket_, address_of(servers_.size()), hub_).link.set_addresses({hub_}, now());
  }

  void drain_servers() {
    socket_.drain([&](const Route& route, ByteView datagram, Instant arrival) {
      const std::size_t number = route.local.ip[14] << 8 | route.local.ip[15];
      if (route.local.ip[13] != 1 || number >= servers_.size()) return;
      LoadServer& server = servers_[number];
      server.link.receive(route, datagram, now(), [&](const Route& guest, const Origin&, ByteView inner) {
        watch_.arrived(inner, arrival);
        if (std::ranges::count(server.guests, guest) == 0) server.guests.push_back(guest);
      });
    });
  }

  /// Half are knocks, which draw a challenge, and half are junk. They come from all over 127.2/16.
  void flood(int count) {
    HubBuffer buffer;
    for (int i = 0; i < count; ++i) {
      Address source = address_of(dice_.below(1 << 16));
      source.ip[13] = 2;
      const ByteView datagram = write_hub_packet({dice_.next(), HubKnock{}}, buffer);
      if (i % 2 == 0) buffer[0] = static_cast<std::uint8_t>(dice_.next());
      socket_.queue({hub_, source}, datagram);
    }
  }

  void tick() {
    for (std::size_t slice = 0; slice < slices_a_tick; ++slice) {
      // Catching up in a burst would measure the load's own stall.
      due_ = std::max(due_ + std::chrono::ceil<Duration>(Ticks{1}) / slices_a_tick, now() - 1ms);
      std::this_thread::sleep_until(due_);
      drain_servers();
      for (std::size_t at = slice; at < servers_.size(); at += slices_a_tick) {
        servers_[at].link.update(due_);
        for (const Route& guest : servers_[at].guests) servers_[at].link.relay(guest, watch_.stamped(snapshot_size));
        if (!servers_[at].guests.empty()) socket_.flush();
      }
      for (std::size_t at = slice; at < players_.size(); at += slices_a_tick) {
        LoadPlayer& player = players_[at];
        // The kernel notes when each arrived, so they can be collected seldom.
        if (!player.way.ready() || (ticks_ + at / slices_a_tick) % 6 == 0) {
          player.socket.drain([&](const Route& route, ByteView datagram, Instant arrival) {
            if (player.way.receive(route.remote, datagram, arrival)) watch_.arrived(datagram, arrival);
          });
        }
        player.way.update(due_);
        if (player.way.ready()) player.way.send(watch_.stamped(input_size));
      }
      if (watch_.running) flood(flood_rate_ / ticks_per_second / slices_a_tick);
      socket_.flush();
    }
    ++ticks_;
  }

  Address hub_;
  std::size_t server_count_;
  std::size_t player_count_;
  int flood_rate_;
  UdpSocket socket_{{.bind = Address::v4({})}};
  std::deque<LoadServer> servers_;
  std::deque<LoadPlayer> players_;
  Stopwatch watch_;
  Random dice_;
  Instant due_;
  std::size_t ticks_ = 0;
};

}  // namespace
}  // namespace gridfire

int main(int argc, char** argv) try {
  using namespace gridfire;
  const std::vector<std::string> words(argv + 1, argv + argc);
  if (words.size() != 5 || std::stoul(words[2]) > players_per_server * std::stoul(words[1]) ||
      std::stoul(words[1]) > 60'000) {
    std::fputs(
        "usage: hub_load PORT SERVERS PLAYERS FLOOD_PER_SECOND SECONDS\n"
        "It prints \"ready\", and then packets a second, p50 and p99 in ms, and per cent lost.\n",
        stderr);
    return 2;
  }
  allow_open_files(std::stoi(words[2]) + 64);
  HubLoad load(Address::loopback(static_cast<std::uint16_t>(std::stoi(words[0]))), std::stoul(words[1]),
               std::stoul(words[2]), std::stoi(words[3]));
  if (!load.warm_up()) throw std::runtime_error("not all servers and players got in");
  write_to(StandardStream::output, "ready\n");
  load.measure(std::stoi(words[4]));
  return 0;
} catch (const std::exception& error) {
  std::fprintf(stderr, "hub_load: %s\n", error.what());
  return 1;
}
