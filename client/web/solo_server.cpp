#include "client/web/solo_server.hpp"

#include "client/local/inline_host.hpp"
#include "client/local/map_previews.hpp"
#include "client/web/page_saves.hpp"
#include "common/core/error.hpp"
#include "common/io/system.hpp"
#include "server/content/map_choice.hpp"
#include "server/content/rules_file.hpp"

namespace gridfire {
namespace {

HostSettings solo_settings(const Launch& launch, std::string_view player) {
  if (launch.hosted) throw Error("A browser cannot host for others. Use the desktop game or gridfire-server for that.");
  HostSettings settings;
  settings.name = fmt::format("{}'s game", player);
  settings.rotation = {{launch.map, launch.mode}};
  settings.rules = default_rules();
  settings.match.difficulty = launch.difficulty;
  settings.match.danger = launch.danger;
  settings.daily = launch.daily;
  settings.match.seed = launch.daily ? utc_date() : random_number();
  settings.bots = launch.bots ? facts_of(launch.mode).usual_players : 0;
  settings.bot_skill = launch.bots.value_or(Level::easy);
  settings.votes = !launch.trial;
  settings.exhibition = launch.trial;
  settings.results_wait = !launch.trial;
  settings.idle_limit = {};
  settings.admin_token = fmt::format("{:016x}{:016x}", random_number(), random_number());
  system_entropy(settings.secret_key);
  return settings;
}

std::optional<std::string> failure_of(const std::function<void()>& action) {
  try {
    action();
    return std::nullopt;
  } catch (const Error& error) {
    return error.what();
  }
}

class SoloServer final : public LocalServer {
 public:
  SoloServer(const Launch& launch, std::string_view player, Warn warn, PageClock& clock)
      : clock_(clock),
        warn_(std::move(warn)),
        settings_(solo_settings(launch, player)),
        begin_anew_(launch.new_campaign),
        maps_(MapLibrary(dropped_maps_folder, settings_.match.seed), settings_.rules,
              [this](std::string_view problem) { warn_(std::string(problem)); }),
        host_(settings_, services(), clock.now()),
        facts_{.set_paused = [this](bool paused) { host_.host().set_paused(paused); }} {
    clock_.stops_with_page = true;
  }
  ~SoloServer() override { clock_.stops_with_page = false; }

  bool ready() override { return true; }
  void send(ByteView datagram, Instant now) override { host_.send(datagram, now); }
  void receive(Instant now, const Receiver& receiver) override { host_.receive(now, receiver); }
  [[nodiscard]] const OwnServer& facts() const override { return facts_; }
  [[nodiscard]] const std::string& admin_token() const override { return settings_.admin_token; }

 private:
  HostServices services() {
    HostServices services = host_services_with(maps_);
    services.offered_maps = maps_by_mode(MapLibrary(dropped_maps_folder));
    services.find_campaign = [this](const std::string& first_map) { return find_campaign(first_map); };
    services.save_campaign = [this](const CampaignSave& save, const Stored& stored) {
      stored(failure_of([&] { save_campaign(save); }));
    };
    services.finish_campaign = [](const CampaignSave& /*save*/, const Stored& stored) {
      stored(failure_of(retire_page_campaign));
    };
    return services;
  }

  std::optional<CampaignSave> find_campaign(const std::string& first_map) {
    std::optional<CampaignSave> save;
    if (const auto failure = failure_of([&] { save = load_page_campaign(); })) warn_(*failure);
    if (!save || begin_anew_ || (!first_map.empty() && first_map != save->first_map)) return std::nullopt;
    return save;
  }

  /// A save that this campaign did not go on from is kept.
  void save_campaign(const CampaignSave& save) {
    if (!find_campaign(save.first_map)) retire_page_campaign();
    begin_anew_ = false;
    save_page_campaign(save);
  }

  PageClock& clock_;
  Warn warn_;
  HostSettings settings_;
  bool begin_anew_;
  TitledMaps maps_;
  InlineHost host_;
  OwnServer facts_;
};

}  // namespace

std::unique_ptr<LocalServer> start_solo_server(const Launch& launch, std::string_view player, Warn warn,
                                               PageClock& clock) {
  return std::make_unique<SoloServer>(launch, player, std::move(warn), clock);
}

LocalContent solo_content() {
  const MapLibrary library(dropped_maps_folder);
  LocalContent content{.rules = &default_rules(), .maps = maps_by_mode(library)};
  content.previews = previews_of(library, content.maps);
  // Starting the campaign says what is wrong with a save that cannot be read.
  failure_of([&] { content.campaign_saved = load_page_campaign().has_value(); });
  return content;
}

}  // namespace gridfire
