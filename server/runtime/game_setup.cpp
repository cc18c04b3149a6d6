#include "server/runtime/game_setup.hpp"

#include "common/core/error.hpp"
#include "common/io/system.hpp"
#include "server/content/map_choice.hpp"
#include "server/content/rules_file.hpp"
#include "server/host/live_settings.hpp"

namespace gridfire {

GameSetup::GameSetup(const ServerSettings& settings, std::uint64_t seed, ServerLog log)
    : host_(settings.host), log_(std::move(log)) {
  host_.match.seed = seed;
  host_.rules = settings.rules_file.empty() ? default_rules() : read_rules_file(settings.rules_file);
  host_.own_rules = !settings.rules_file.empty();
  if (const auto warning = mutator_warning(host_)) log_.write(Severity::warning, "settings", *warning);
  const auto warn = [log = log_](std::string_view problem) { log.write(Severity::warning, "map", problem); };
  const MapLibrary library(settings.data_path() / "maps", seed);
  offered_maps_ = maps_by_mode(library);
  maps_ = std::make_shared<TitledMaps>(library, host_.rules, warn);
  for (MatchChoice& choice : host_.rotation) {
    const bool anew = settings.new_campaign && !new_campaign_ && choice.mode == ModeKind::campaign;
    // A campaign that names no map would go on from the newest save of any other.
    if (anew && choice.map.empty()) choice.map = maps_for(choice.mode, 1).front();
    if (!choice.map.empty()) choice.map = maps_->add(choice.map);
    if (anew) new_campaign_ = choice.map;
  }
  if (settings.new_campaign && !new_campaign_) new_campaign_ = maps_for(ModeKind::campaign, 1).front();
}

HostServices GameSetup::services() const {
  HostServices services;
  services.entropy = system_entropy;
  services.load_map = [maps = maps_](const std::string& name, const std::string& beside) {
    return maps->load(name, beside);
  };
  services.maps_for = maps_for;
  services.rules_of = mutator_rules;
  services.today = utc_date;
  services.offered_maps = offered_maps_;
  services.log = [log = log_](Severity severity, auto event, auto text) { log.write(severity, event, text); };
  services.unix_time = [] { return std::chrono::system_clock::now().time_since_epoch() / 1s; };
  return services;
}

void GameSetup::check_maps(std::size_t first) const {
  for (const MatchChoice& choice : std::span(host_.rotation).subspan(first)) {
    if (!choice.map.empty()) maps_->load(choice.map, "");
  }
}

void GameSetup::check_saved_map(const std::string& source) const {
  try {
    maps_->load(maps_->add_saved(source, ""), "");
  } catch (const Error& error) {
    log_.warn("campaign", "A saved campaign cannot go on until its map is put back: {}", error.what());
  }
}

}  // namespace gridfire
