#include "tests/support/internet/hub_world.hpp"

#include <fmt/core.h>

#include "client/session/shared_work.hpp"
#include "common/net/fields.hpp"
#include "tests/support/arena/arena.hpp"
#include "tests/support/transport/transport_rig.hpp"

namespace gridfire {
namespace {

constexpr int steps_a_tick = 2;
constexpr auto step_length = std::chrono::ceil<Duration>(Ticks{1}) / steps_a_tick;

}  // namespace

HubWorld::HubWorld(HubConfig hub_config, std::uint64_t seed)
    : internet(seed),
      entropy(repeatable_entropy(seed)),
      config(std::move(hub_config)),
      shared_(std::make_shared<SharedWork>()) {
  config.secret = random_bytes<sizeof(Key)>(entropy);
  hub_machine.receive = [this](const Route& route, ByteView datagram) {
    if (hub) hub->receive(route, datagram, now());
  };
  start_hub();
}

void HubWorld::start_hub() {
  const auto send = [this](const Route& route, ByteView datagram) {
    tap_hub(route, datagram);
    internet.send(hub_machine, route.remote, datagram);
  };
  hub.emplace(config, entropy, send, [](std::string_view, std::string_view) {}, now());
}

WorldServer& HubWorld::add_server(Machine& machine) {
  WorldServer& server = servers.emplace_back();
  server.machine = &machine;
  server.settings = {.key = KeyPair::generate(entropy), .port = default_port, .report = [&server] {
                       ServerReport report = server.report;
                       if (server.host) report.summary.players = server.host->status().players;
                       report.ways = {server.machine->address};
                       if (server.machine->ipv6) report.ways.push_back(*server.machine->ipv6);
                       return report;
                     }};
  machine.receive = [this, &server](const Route& route, ByteView datagram) {
    if (!is_hub_datagram(datagram)) {
      if (server.host) server.host->receive(route, datagram, now());
    } else if (server.link) {
      server.link->receive(route, datagram, now(), [&](const Route& relay, const Origin& origin, ByteView inner) {
        server.relayed_from.push_back(origin);
        if (server.host) server.host->receive(relay, origin, inner, now());
      });
    }
  };
  start_link(server);
  return server;
}

void HubWorld::start_link(WorldServer& server) {
  server.link.emplace(server.settings, entropy, [this, &server](const Route& route, ByteView datagram) {
    internet.send(*server.machine, route.remote, datagram);
  });
  server.link->set_addresses(hub_addresses, now());
}

WorldServer& HubWorld::host_at(Machine& machine) {
  WorldServer& server = add_server(machine);
  HostSettings settings = quiet_settings();
  settings.secret_key = server.settings.key.secret;
  HostServices services;
  services.entropy = entropy;
  services.load_map = [](const std::string& name, const std::string&) { return NamedMap{name, open_map({24, 16})}; };
  services.send = [this, &server](const Route& route, ByteView datagram) {
    if (route.carrier == Carrier::relay) return server.link->relay(route, datagram);
    internet.send(*server.machine, route.remote, datagram);
  };
  server.host.emplace(settings, std::move(services), now());
  run_until([&] { return server.registered(); });
  return server;
}

WorldPlayer& HubWorld::knock(Machine& machine, const HubCode& code, const std::optional<PublicKey>& key) {
  WorldPlayer& player = players.emplace_back();
  player.machine = &machine;
  player.way.emplace(
      HubGuestSettings{hub_addresses, code, key, machine.ipv6}, entropy,
      [this, &machine](const Address& to, ByteView datagram) { internet.send(machine, to, datagram); }, now());
  machine.receive = [this, &player](const Route& route, ByteView datagram) {
    if (player.way->receive(route.remote, datagram, now()) && player.session) player.session->receive(datagram, now());
  };
  return player;
}

WorldPlayer& HubWorld::join(Machine& machine, const WorldServer& server) {
  WorldPlayer& player = knock(machine, server.code());
  player.settings = {.name = fmt::format("Guest {}", players.size()), .server_key = server.settings.key.public_key};
  return player;
}

void HubWorld::step(WorldPlayer& player) const {
  if (player.session && player.session->stage() == Stage::ended) return;
  player.way->update(now());
  if (!player.session && player.settings && player.way->ready()) {
    player.session.emplace(*player.settings,
                           SessionServices{.send = [&player](ByteView datagram) { player.way->send(datagram); },
                                           .entropy = entropy,
                                           .shared = shared_},
                           now());
  }
  if (!player.session) return;
  player.session->update({}, now());
  player.longest_silence = std::max(player.longest_silence, player.session->report().silence);
}

void HubWorld::step() {
  internet.advance(step_length);
  ++steps_;
  if (hub && steps_ % (Hub::update_interval / step_length) == 0) hub->update(now());
  const bool ticks = steps_ % steps_a_tick == 0;
  for (WorldServer& server : servers) {
    if (server.link) server.link->update(now());
    if (ticks && server.host && !server.host->asleep()) server.host->tick(now());
  }
  if (ticks) return;
  for (WorldPlayer& player : players) step(player);
}

void HubWorld::run(Duration time) {
  run_until([] { return false; }, time);
}

bool HubWorld::run_until(const std::function<bool()>& done, Duration limit) {
  for (const Instant end = now() + limit; now() < end; step()) {
    if (done()) return true;
  }
  return done();
}

}  // namespace gridfire
