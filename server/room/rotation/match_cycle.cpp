#include "server/room/rotation/match_cycle.hpp"

#include "common/core/error.hpp"
#include "server/room/rotation/start_wait.hpp"
#include "server/sim/enemies/population.hpp"

namespace gridfire {
namespace {

int island_players_for(int head_count, const RoomSettings& settings) {
  return std::max({head_count, settings.min_players, 2});
}

}  // namespace

MatchCycle::MatchCycle(const RoomSettings& settings, const RoomServices& services, Roster& roster, LiveMatch& live,
                       Lineup& lineup, Evening& evening, const Feed& feed, std::function<void()> begun)
    : settings_(settings),
      services_(services),
      roster_(roster),
      live_(live),
      lineup_(lineup),
      evening_(evening),
      feed_(feed),
      begun_(std::move(begun)),
      loader_(services.load_map, services.run_aside),
      exit_loader_(services.load_map, services.run_aside),
      rotation_(settings.rotation),
      campaign_(services, settings.exhibition, [&feed](const std::optional<std::string>& error) {
        if (error) feed.report_trouble("campaign", "The campaign was not saved.", *error);
      }) {}

int MatchCycle::today() const {
  return services_.today ? services_.today() : static_cast<int>(settings_.match.seed % max_day);
}

int MatchCycle::head_count() const {
  // A server that is set up for a crowd, or that holds its start for a class, starts on a map for one.
  const int usual_seats = MatchSettings().player_slots;
  const int slots = settings_.match.player_slots;
  const bool awaits_crowd = !live_.exists() && slots > (settings_.hold_start ? usual_seats : small_gathering);
  return std::max({roster_.people(), lineup_.wanted_players(), awaits_crowd ? slots : 0});
}

MatchChoice MatchCycle::resolve(MatchChoice choice) const {
  if (!choice.map.empty()) return choice;
  const std::optional<CampaignSave> save = choice.mode == ModeKind::campaign ? campaign_.find({}) : std::nullopt;
  const std::vector<std::string> maps = services_.maps_for(choice.mode, head_count());
  const bool by_date = settings_.daily && choice.mode != ModeKind::campaign;
  choice.map = save ? save->first_map : maps[by_date ? today() % maps.size() : 0];
  return choice;
}

MatchCycle::Plan MatchCycle::plan_for(const MatchChoice& choice) const {
  const std::optional<CampaignSave> save =
      choice.mode == ModeKind::campaign ? campaign_.find(choice.map) : std::nullopt;
  if (!save) return {.mode = choice.mode, .map = resolve(choice).map};
  return {.mode = choice.mode,
          .map = save->map,
          .first_map = save->first_map,
          .progress = save->progress,
          .from_save = true};
}

MatchCycle::Plan MatchCycle::present_plan() const {
  const CampaignSave position = campaign_.position().value_or(CampaignSave{});
  return {
      .mode = live_.mode(), .map = live_.map()->name, .first_map = position.first_map, .progress = position.progress};
}

MatchChoice MatchCycle::choice_for(ModeKind mode) const {
  if (const auto& position = campaign_.position()) return {mode == ModeKind::campaign ? position->first_map : "", mode};
  const std::vector<std::string> shipped = services_.maps_for(live_.mode(), roster_.people());
  const std::string& map = live_.map()->name;
  return {std::ranges::find(shipped, map) == shipped.end() ? map : "", mode};
}

std::string MatchCycle::name_to_load(const Plan& plan) {
  if (plan.mode != ModeKind::royale || plan.map != island_name) return plan.map;
  island_players_ = island_players_for(head_count(), settings_);
  const std::uint64_t seed = live_.exists() ? live_.world().settings.seed + 1 : settings_.match.seed;
  return fmt::format("{}:{}:{}", island_name, island_players_, scramble(seed));
}

bool MatchCycle::island_misfits() const {
  if (live_.mode() != ModeKind::royale || live_.map()->name != island_name) return false;
  const int players = island_players_for(head_count(), settings_);
  return players > 2 * island_players_ || island_players_ > 2 * players;
}

std::string MatchCycle::explain_failure(const Plan& plan, std::string_view cause) {
  if (!plan.from_save) return std::string(cause);
  return fmt::format(
      "The saved campaign is on the map {}, which does not load. The save is left as it is: put the map back, or "
      "start with --new-campaign. {}",
      plan.map, cause);
}

void MatchCycle::report_map_trouble(std::string_view cause) const {
  feed_.report_trouble("map", "A map could not be loaded.", cause);
}

void MatchCycle::begin(const Plan& plan, std::shared_ptr<const PackedMap> map) {
  // A campaign's save holds weapons that a mutator may lack.
  const bool mutated = settings_.mutator != Mutator::none && services_.rules_of && plan.mode != ModeKind::campaign;
  MatchSetup setup{map->map,        map->name,       mutated ? services_.rules_of(settings_.mutator) : settings_.rules,
                   settings_.match, settings_.start, plan.progress};
  // The setup goes into replays, which must hold neither identities nor hidden names.
  setup.campaign.builds.clear();
  setup.open_ground = map->open_ground;
  setup.settings.mode = plan.mode;
  setup.settings.player_slots = static_cast<int>(roster_.size());
  setup.settings.wait_for_ready =
      plan.reloaded ? live_.phase() == Phase::waiting : has_warm_up(settings_) && !plan.same_game;
  if (live_.exists()) {
    setup.start = live_.world().now + Ticks{1};
    setup.settings.seed = scramble(live_.world().settings.seed + 1);
  }
  if (settings_.daily) {
    setup.settings.day = today();
    if (!plan.same_game) setup.settings.seed = setup.settings.day;
  }
  // This can throw, so it comes before the first change.
  Match match(setup);
  if (live_.exists()) {
    totals_ = totals();
    evening_.leave_match(live_.world(), plan.same_game);
    lineup_.leave_match(plan.carried);
  }

  const CampaignSave position{plan.first_map.empty() ? map->name : plan.first_map, map->name, plan.progress};
  campaign_.begin(plan.mode == ModeKind::campaign ? std::optional(position) : std::nullopt);
  intermission_.reset();
  next_map_.reset();
  exit_taken_ = false;
  starts_by_ = std::exchange(start_next_at_once_, false) ? std::optional(setup.start + time_to_load) : std::nullopt;
  recording_ = settings_.recording;
  mutator_ = settings_.mutator;
  if (services_.set_recording) services_.set_recording(recording_);
  lineup_.set_bot_skill(bot_skill_ = settings_.bot_skill);
  live_.replace(setup, std::move(match), std::move(map));
  services_.log(Severity::info, "match", fmt::format("{} on {}", name_of(plan.mode), position.map));
  if (const int capacity = enemy_capacity(*setup.open_ground); capacity < setup.settings.enemies) {
    services_.log(Severity::warning, "map",
                  fmt::format("{} has room for only {} of the {} enemies: ask for fewer, or play a larger map",
                              position.map, capacity, setup.settings.enemies));
  }
  if (plan.from_save) services_.log(Severity::info, "campaign", "The campaign goes on from its save");
  if (plan.mode == ModeKind::campaign && !plan.same_game) evening_.resume(plan.progress);
  if (!plan.beside.empty()) campaign_.save();
  lineup_.set_saved_builds(plan.progress.builds);
  lineup_.enter_bots();
  begun_();
}

void MatchCycle::start_first() {
  const Plan plan = plan_for(rotation_.first());
  try {
    begin(plan, load_and_pack(services_.load_map, name_to_load(plan), {}));
  } catch (const Error& error) {
    throw Error("{}", explain_failure(plan, error.what()));
  }
}

void MatchCycle::change(const MatchChoice& choice, const Changed& changed) {
  const Plan plan = plan_for(choice);
  const auto use = [this, plan, changed](std::shared_ptr<const PackedMap> map) {
    // A save knows its first map by the title, which a path or another spelling gives only once it has loaded.
    if (plan.mode == ModeKind::campaign && !plan.from_save && campaign_.find(map->name))
      return change({map->name, plan.mode}, changed);
    begin(plan, std::move(map));
    changed({});
  };
  loader_.start(name_to_load(plan), {}, use,
                [plan, changed](std::string_view cause) { changed(explain_failure(plan, cause)); });
}

void MatchCycle::restart() { begin(present_plan(), live_.map()); }

void MatchCycle::reload() {
  if (loading()) return;
  Plan plan = present_plan();
  plan.carried = CarriedState::weapons_and_place;
  plan.reloaded = true;
  loader_.start(
      plan.map, {}, [this, plan](std::shared_ptr<const PackedMap> map) { begin(plan, std::move(map)); },
      [this](std::string_view cause) { report_map_trouble(cause); });
}

bool MatchCycle::settings_changed() const {
  const auto of_play = [](const MatchSettings& match) {
    return std::tie(match.difficulty, match.score_limit, match.time_limit, match.enemies, match.damage_scale,
                    match.friendly_fire, match.squad_size, match.danger);
  };
  return of_play(settings_.match) != of_play(live_.world().settings) || settings_.recording != recording_ ||
         settings_.bot_skill != bot_skill_ || settings_.mutator != mutator_;
}

/// If the map does not load, the finished match is played again.
void MatchCycle::go_on(const Plan& plan) {
  const auto use = [this, plan](std::shared_ptr<const PackedMap> map) { begin(plan, std::move(map)); };
  const auto fail = [this, plan](std::string_view cause) {
    report_map_trouble(explain_failure(plan, cause));
    if (!plan.beside.empty()) campaign_.turn_back();
    restart();
  };
  const std::string name = name_to_load(plan);
  // A match that is skipped at its exit has loaded the map behind that exit, which no other plan may use.
  const std::shared_ptr<const PackedMap> loaded = plan.beside.empty() ? nullptr : next_map_;
  if (!loaded && name != live_.map()->name) return loader_.start(name, plan.beside, use, fail);
  try {
    use(loaded ? loaded : live_.map());
  } catch (const Error& error) {
    fail(error.what());
  }
}

MatchTotals MatchCycle::totals() const {
  const auto& tally = live_.world().tally;
  return {totals_.finished, totals_.kills + tally.kills, totals_.objectives + tally.objectives};
}

}  // namespace gridfire
