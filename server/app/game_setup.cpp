#include "server/app/game_setup.hpp"

#include <thread>

#include "common/io/system.hpp"
#include "server/app/data_folder.hpp"
#include "server/app/map_choice.hpp"
#include "server/app/rules_file.hpp"

namespace gridfire {

GameSetup::GameSetup(const ServerSettings& settings, std::uint64_t seed, const ServerLog& log)
    : host_(settings.host),
      maps_(std::make_shared<TitledMaps>(MapLibrary(settings.data_path() / "maps", seed), log)),
      log_(log) {
  host_.match.seed = seed;
  host_.rules = settings.rules_file.empty() ? default_rules() : read_rules_file(settings.rules_file);
  if (settings.continue_campaign) {
    // A restart with the same flags must work before the first save and after the last.
    const std::optional<SavedCampaign> saved = DataFolder(settings.data_path()).campaign();
    host_.rotation.front().mode = ModeKind::campaign;
    if (saved) {
      host_.rotation.front().map = saved->map;
      host_.campaign = saved->progress;
    } else {
      log.info("campaign", "There is no saved campaign, so a new one begins");
    }
  }
  for (Fixture& fixture : host_.rotation) {
    if (!fixture.map.empty()) fixture.map = maps_->add(fixture.map);
  }
}

HostServices GameSetup::services() {
  return {
      .entropy = system_entropy,
      .load_map = [maps = maps_](const std::string& name,
                                 const std::string& beside) { return maps->load(name, beside); },
      .maps_for = maps_for,
      // Detached, so that a server that is told to stop does not wait for a map.
      .run_aside = [](std::function<void()> work) { std::thread(std::move(work)).detach(); },
      .log = [this](Severity severity, auto event, auto text) { log_.write(severity, event, text); },
      .unix_time = [] { return std::chrono::system_clock::now().time_since_epoch() / 1s; },
  };
}

void GameSetup::check_maps(std::size_t first) {
  for (const Fixture& fixture : std::span(host_.rotation).subspan(first)) {
    if (!fixture.map.empty()) maps_->load(fixture.map, "");
  }
}

}  // namespace gridfire
