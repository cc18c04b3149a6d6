#include "server/app/game_setup.hpp"

#include "common/core/error.hpp"
#include "common/io/system.hpp"
#include "server/app/data_folder.hpp"
#include "server/app/map_choice.hpp"
#include "server/app/rules_file.hpp"

namespace gridfire {
namespace {

/// Leaves room for a number that tells two maps of one name apart.
std::string short_title(const std::string& source) { return clean_text(map_title(source), MapName::limit - 4); }

bool names_a_file(const std::string& name) {
  std::error_code ignored;
  return std::filesystem::is_regular_file(name, ignored);
}

/// An error about a broken map quotes the file, so an admin's command must not make the server read just any.
void refuse_other_files(const std::string& name) {
  if (name.find('/') == std::string::npos && !names_a_file(name)) return;
  const std::string extension = folded(std::filesystem::path(name).extension().string());
  if (extension == ".csv" || extension == ".tmx" || extension == ".tmj" || extension == ".json") return;
  throw Error("a running server loads only files that end in .csv, .tmx, .tmj or .json");
}

}  // namespace

GameSetup::GameSetup(const ServerSettings& settings, std::uint64_t seed, const ServerLog& log)
    : host_(settings.host), library_(settings.data_path() / "maps", seed), log_(log) {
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
    if (!fixture.map.empty()) fixture.map = title_for_rotation(fixture.map);
  }
}

HostServices GameSetup::services() {
  return {
      .entropy = system_entropy,
      .load_map = [this](const std::string& name, const std::string& beside) { return load(name, beside); },
      .maps_for = maps_for,
      .log = [this](Severity severity, auto event, auto text) { log_.write(severity, event, text); },
      .unix_time = [] { return std::chrono::system_clock::now().time_since_epoch() / 1s; },
  };
}

void GameSetup::check_maps(std::size_t first) {
  for (const Fixture& fixture : std::span(host_.rotation).subspan(first)) {
    if (!fixture.map.empty()) load(fixture.map, "");
  }
}

std::string GameSetup::source_of(const std::string& title) const {
  const std::string source = sources_.contains(title) ? sources_.at(title) : title;
  return names_a_file(source) ? std::filesystem::absolute(source).string() : source;
}

std::string GameSetup::title_for_rotation(const std::string& source) {
  std::string title = short_title(source);
  for (int number = 2; sources_.try_emplace(title, source).first->second != source; ++number) {
    title = fmt::format("{} {}", short_title(source), number);
  }
  return title;
}

NamedMap GameSetup::load(const std::string& name, const std::string& beside) {
  const bool known = beside.empty() && sources_.contains(name);
  if (beside.empty() && !known) refuse_other_files(name);
  const std::string source = known            ? sources_.at(name)
                             : beside.empty() ? name
                                              : library_.follow_exit(source_of(beside), name);
  LoadedMap loaded = library_.load(source);
  for (const std::string& problem : loaded.problems) log_.write(Severity::warning, "map", problem);
  const std::string title = known ? name : short_title(source);
  sources_[title] = source;
  return {title, std::make_shared<const Map>(std::move(loaded.map))};
}

}  // namespace gridfire
