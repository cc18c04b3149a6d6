#include "client/desktop/exhibition.hpp"

#include "common/io/system.hpp"
#include "common/net/faulty_link.hpp"
#include "server/content/map_choice.hpp"
#include "server/content/rules_file.hpp"
#include "server/content/titled_maps.hpp"
#include "server/host/host.hpp"
#include "server/runtime/pacing.hpp"

namespace gridfire {
namespace {

constexpr Route spectator_route{.remote = Address::loopback(), .carrier = Carrier::memory};

HostSettings exhibition_settings(std::uint64_t seed) {
  HostSettings settings;
  settings.rotation = {{"millpond", ModeKind::horde}};
  settings.rules = default_rules();
  // The enemies that are kept alive fill the lulls between waves.
  settings.match = {.difficulty = Level::easy, .enemies = 40, .player_slots = 6, .seed = seed};
  settings.bots = 5;
  settings.bot_skill = Level::normal;
  settings.idle_limit = {};
  settings.sleep_when_empty = false;
  settings.exhibition = true;
  system_entropy(settings.secret_key);
  return settings;
}

class Exhibition final : public ServerLink {
 public:
  explicit Exhibition(const HostSettings& settings)
      : maps_(MapLibrary(), settings.rules, [](std::string_view /*problem*/) {}), host_(settings, services(), now_) {}

  bool ready() override { return true; }

  void send(ByteView datagram, Instant now) override { host_.receive(spectator_route, datagram, now_ = now); }

  void receive(Instant now, const Receiver& receiver) override {
    while (schedule_.due() <= now) {
      host_.tick(now_ = schedule_.due());
      schedule_.take(now_);
    }
    sent_.deliver(now, [&](const Route&, ByteView datagram, Instant arrival) { receiver(datagram, arrival); });
  }

 private:
  HostServices services() {
    HostServices services;
    services.entropy = system_entropy;
    // A saved name never means a file in the working folder.
    services.load_map = [this](const std::string& name, const std::string& /*beside*/) {
      return maps_.load(maps_.add_saved(name, ""), "");
    };
    services.maps_for = maps_for;
    services.send = [this](const Route& route, ByteView datagram) { sent_.send(route, datagram, now_); };
    return services;
  }

  Instant now_;
  TickSchedule schedule_{now_};
  FaultyLink sent_;  ///< It has no faults, and is only a queue.
  TitledMaps maps_;
  Host host_;
};

}  // namespace

std::unique_ptr<ServerLink> start_exhibition(std::uint64_t seed) {
  return std::make_unique<Exhibition>(exhibition_settings(seed));
}

}  // namespace gridfire
