#include "client/local/exhibition.hpp"

#include "client/local/inline_host.hpp"
#include "common/io/system.hpp"
#include "server/content/rules_file.hpp"

namespace gridfire {
namespace {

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
      : maps_(MapLibrary(), settings.rules, [](std::string_view /*problem*/) {}),
        host_(settings, services(), Instant{}) {}

  bool ready() override { return true; }
  void send(ByteView datagram, Instant now) override { host_.send(datagram, now); }
  void receive(Instant now, const Receiver& receiver) override { host_.receive(now, receiver); }

 private:
  HostServices services() {
    HostServices services = host_services_with(maps_);
    // A saved name never means a file in the working folder.
    services.load_map = [this](const std::string& name, const std::string& /*beside*/) {
      return maps_.load(maps_.add_saved(name, ""), "");
    };
    return services;
  }

  TitledMaps maps_;
  InlineHost host_;
};

}  // namespace

std::unique_ptr<ServerLink> start_exhibition(std::uint64_t seed) {
  return std::make_unique<Exhibition>(exhibition_settings(seed));
}

}  // namespace gridfire
