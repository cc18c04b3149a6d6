#include "client/desktop/local_settings.hpp"

#include <fmt/chrono.h>

#include <iomanip>
#include <sstream>

#include "client/local/map_previews.hpp"
#include "common/io/process.hpp"
#include "common/io/system.hpp"
#include "common/io/udp_socket.hpp"
#include "server/content/map_choice.hpp"
#include "server/content/rules_file.hpp"
#include "server/db/data_folder.hpp"
#include "server/settings/setting_sources.hpp"

namespace gridfire {
namespace {

/// Gives the first free port that the Join screen searches, or else zero for any.
std::uint16_t port_to_host_on() {
  for (std::uint16_t port = default_port; port < default_port + searched_ports; ++port) {
    try {
      const UdpSocket trial({.bind = {.port = port}});
      return port;
    } catch (const Error&) {
      continue;
    }
  }
  return 0;
}

/// The game's own server saves in the default port's first slot, whichever port it listens on.
bool campaign_is_saved(const ServerSettings& settings) {
  return std::ranges::any_of(DataFolder(settings.data_path()).saves(), [](const SaveRecord& record) {
    return record.slot == SaveSlot{default_port, 1} && record.state == SaveState::open;
  });
}

/// A server names a file by the time at which it began, in UTC. A name that the player gave stays as it is.
std::string replay_title(const std::string& stem) {
  namespace chrono = std::chrono;
  std::tm utc{};
  std::istringstream name(stem);
  if (!(name >> std::get_time(&utc, "gridfire-%Y%m%d-%H%M%S")) || stem.size() != 24 || utc.tm_year < 70)
    return clean_text(stem, 100);
  const chrono::sys_days day = chrono::year(utc.tm_year + 1900) / (utc.tm_mon + 1) / utc.tm_mday;
  const auto began = day + chrono::hours(utc.tm_hour) + chrono::minutes(utc.tm_min) + chrono::seconds(utc.tm_sec);
  return fmt::format("{:%A %d %B %Y, %H:%M}", local_time(began.time_since_epoch().count()));
}

std::vector<ListedReplay> replays_in(const std::filesystem::path& folder) {
  std::vector<std::pair<std::filesystem::file_time_type, ListedReplay>> found;
  std::error_code ignored;
  for (const auto& file : std::filesystem::directory_iterator(folder, ignored)) {
    if (file.path().extension() != ".replay" || !file.is_regular_file(ignored)) continue;
    const std::string title = replay_title(file.path().stem().string());
    found.push_back({file.last_write_time(ignored), {file.path().string(), title, file.file_size(ignored)}});
  }
  std::ranges::sort(found, std::greater(), [](const auto& entry) { return entry.first; });
  std::vector<ListedReplay> replays;
  replays.reserve(found.size());
  for (auto& [time, replay] : found) replays.push_back(std::move(replay));
  return replays;
}

}  // namespace

ServerSettings local_settings(const Launch& launch, std::string_view player) {
  NamedValues flags{{"name", fmt::format("{}'s game", player)},
                    {"mode", std::string(name_of(launch.mode))},
                    {"difficulty", std::string(name_of(launch.difficulty))},
                    {"bots", std::to_string(launch.bots ? facts_of(launch.mode).usual_players : 0)},
                    {"bot-skill", std::string(name_of(launch.bots.value_or(Level::easy)))},
                    {"password", launch.password}};
  if (!launch.map.empty()) flags["map"] = launch.map;
  if (launch.danger > 0) flags["danger"] = std::to_string(launch.danger);
  if (launch.daily) flags["seed"] = "daily";
  if (launch.new_campaign) flags["new-campaign"] = "true";
  if (launch.trial) flags.insert({{"watch", "true"}, {"no-votes", "true"}});
  if (launch.upnp) flags["upnp"] = "true";
  // The game's field alone decides whether a hub is used.
  const std::size_t token_mark = launch.hub.find('?');
  flags.insert({{"hub", launch.hub.substr(0, token_mark)}, {"public", launch.listed ? "true" : "false"}});
  if (token_mark != std::string::npos) flags["hub-token"] = launch.hub.substr(token_mark + 1);
  if (launch.hosted) {
    flags.insert({{"port", std::to_string(port_to_host_on())}, {"wait-for-ready", "true"}});
  } else {
    flags["idle-limit"] = "0";
  }

  ServerSettings settings = read_settings(flags, environment_variables());
  // A trial reads and writes no save, whichever mode it is changed to.
  settings.host.exhibition = launch.trial;
  settings.host.results_wait = !launch.trial;
  // If another window is playing the saved campaign, this one goes on from a copy.
  if (launch.mode == ModeKind::campaign && launch.map.empty() && !launch.new_campaign)
    settings.continue_campaign = campaign_is_saved(settings);
  return settings;
}

LocalContent local_content() {
  LocalContent content{.rules = &default_rules()};
  try {
    const auto names_folder = [](const Setting& setting) { return setting.name == "data-dir"; };
    const ServerSettings settings = read_settings({}, environment_variables(), names_folder);
    const MapLibrary library(settings.data_path() / DataFolder::maps_name);
    content.maps = maps_by_mode(library);
    content.previews = previews_of(library, content.maps);
    content.replays = replays_in(settings.data_path() / DataFolder::replays_name);
    content.campaign_saved = campaign_is_saved(settings);
  } catch (const std::runtime_error&) {
    return content;
  }
  return content;
}

}  // namespace gridfire
