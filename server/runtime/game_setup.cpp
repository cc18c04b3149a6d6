#include "server/runtime/game_setup.hpp"

#include "common/core/error.hpp"
#include "common/io/system.hpp"
#include "server/content/map_choice.hpp"
#include "server/content/rules_file.hpp"

namespace gridfire {

GameSetup::GameSetup(const ServerSettings& settings, std::uint64_t seed, const ServerLog& log, Purpose purpose)
    : purpose_(purpose),
      host_(settings.host),
      save_(settings.data_path(), purpose == Purpose::hosting_for_game ? default_port : settings.bind.port),
      log_(log) {
  host_.match.seed = seed;
  host_.rules = settings.rules_file.empty() ? default_rules() : read_rules_file(settings.rules_file);
  maps_ =
      std::make_shared<TitledMaps>(MapLibrary(settings.data_path() / "maps", seed), host_.rules,
                                   [log](std::string_view problem) { log.write(Severity::warning, "map", problem); });
  if (settings.continue_campaign) {
    if (purpose != Purpose::trial) save_.claim();
    continue_campaign();
  }
  for (MatchChoice& choice : host_.rotation) {
    if (!choice.map.empty()) choice.map = maps_->add(choice.map);
  }
}

void GameSetup::continue_campaign() {
  host_.rotation.front().mode = ModeKind::campaign;
  // A restart with the same flags must work before the first save and after the last.
  const std::filesystem::path file = save_.latest();
  if (file.empty()) return log_.info("campaign", "There is no saved campaign, so a new one begins");
  SavedCampaign saved = read_campaign(file);
  const std::string title = maps_->add(saved.map);
  campaign_ = CampaignSave{title, title, std::move(saved.progress)};
  host_.rotation.front().map.clear();
  log_.info("campaign", "Going on from {}", file.string());
}

HostServices GameSetup::services() {
  HostServices services;
  services.entropy = system_entropy;
  services.load_map = [maps = maps_](const std::string& name, const std::string& beside) {
    return maps->load(name, beside);
  };
  services.maps_for = maps_for;
  services.log = [this](Severity severity, auto event, auto text) { log_.write(severity, event, text); };
  services.unix_time = [] { return std::chrono::system_clock::now().time_since_epoch() / 1s; };
  if (purpose_ == Purpose::trial) return services;
  services.find_campaign = [this](const std::string& first_map) {
    return campaign_ && (first_map.empty() || first_map == campaign_->first_map) ? campaign_ : std::nullopt;
  };
  services.save_campaign = [this](const CampaignSave& save, const Stored& stored) { store(save, stored); };
  services.finish_campaign = [this](const CampaignSave&, const Stored& stored) { store({}, stored); };
  return services;
}

void GameSetup::store(const std::optional<CampaignSave>& save, const Stored& stored) {
  campaign_ = save;
  try {
    save_.store(save ? SavedCampaign{maps_->source_of(save->map), save->progress} : SavedCampaign{});
  } catch (const Error& error) {
    return stored(error.what());
  }
  stored({});
}

void GameSetup::check_maps(std::size_t first) {
  for (const MatchChoice& choice : std::span(host_.rotation).subspan(first)) {
    if (!choice.map.empty()) maps_->load(choice.map, "");
  }
}

}  // namespace gridfire
