#include "client/app/local_server.hpp"

#include <nlohmann/json.hpp>

#include "client/app/server_browser.hpp"
#include "common/core/error.hpp"
#include "common/io/udp_socket.hpp"

namespace gridfire {
namespace {

/// One of the ports that the Join screen searches, if any is free.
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

std::string text_in(const nlohmann::json& object, const char* key) {
  const auto found = object.find(key);
  return found != object.end() && found->is_string() ? found->get<std::string>() : "";
}

}  // namespace

std::vector<std::string> server_arguments(const Launch& launch, std::string_view player, std::uint16_t port) {
  std::vector<std::string> arguments{"--managed",
                                     fmt::format("--name={}'s game", player),
                                     fmt::format("--port={}", port),
                                     fmt::format("--mode={}", name_of(launch.mode)),
                                     fmt::format("--difficulty={}", name_of(launch.difficulty)),
                                     fmt::format("--bots={}", launch.bots ? facts_of(launch.mode).usual_players : 0),
                                     fmt::format("--bot-skill={}", name_of(launch.bots.value_or(Level::easy)))};
  if (!launch.map.empty() && !launch.resume) arguments.push_back("--map=" + launch.map);
  if (launch.resume) arguments.emplace_back("--continue");
  if (launch.watch) arguments.insert(arguments.end(), {"--watch", "--no-votes"});
  if (launch.watch && launch.mode == ModeKind::campaign) {
    // Trying out a map must not replace the saved campaign.
    arguments.push_back("--data-dir=" + (cache_folder() / "trial").string());
  }
  if (launch.hosted) {
    arguments.emplace_back("--wait-for-ready");
    if (launch.upnp) arguments.emplace_back("--upnp");
  } else {
    arguments.insert(arguments.end(), {"--bind=127.0.0.1", "--idle-limit=0"});
  }
  return arguments;
}

std::filesystem::path installed_server() { return program_beside("gridfire-server"); }

bool campaign_is_saved() {
  std::error_code ignored;
  return exists(data_folder() / "server" / "campaign.toml", ignored);
}

LocalServer::LocalServer(const std::filesystem::path& program, const Launch& launch, std::string_view player)
    : process_(program, server_arguments(launch, player, launch.hosted ? port_to_host_on() : 0),
               {"GRIDFIRE_PASSWORD=" + launch.password}),
      facts_{.alone = !launch.hosted, .pauses_unfocused = !launch.hosted && !launch.watch, .toggle_pause = [this] {
               process_.write_line("pause");
             }} {}

void LocalServer::update(const Warn& warn) {
  while (const std::optional<std::string> line = process_.read_line()) {
    const auto said = nlohmann::json::parse(*line, nullptr, false);
    const std::string event = text_in(said, "event");
    if (event == "failed") throw Error("{}", text_in(said, "message"));
    if (event == "notice") warn(text_in(said, "message"));
    if (event == "invite") facts_.internet_invite = text_in(said, "invite");
    if (event == "ready") {
      local_invite_ = Invite::parse(text_in(said, "local_invite"));
      admin_token_ = text_in(said, "admin_token");
      facts_.invite = text_in(said, "invite");
    }
  }
  if (process_.ended())
    throw Error("The game's own server has stopped. Start the game from a terminal to see its log.");
}

MapListing::MapListing() : process_(installed_server(), {"maps", "--json"}) {}

bool MapListing::update(decltype(MenuData::maps)& maps) {
  const std::optional<std::string> line = process_.read_line();
  if (!line) return process_.ended();
  const auto listing = nlohmann::json::parse(*line, nullptr, false);
  for (std::size_t mode = 0; mode < mode_names.size(); ++mode) {
    const auto names = listing.find(mode_names[mode]);
    if (names == listing.end()) continue;
    for (const auto& name : *names) {
      if (name.is_string()) maps[mode].push_back(name.get<std::string>());
    }
  }
  return true;
}

}  // namespace gridfire
