#include "server/app/tasks.hpp"

#include <fmt/ranges.h>

#include "common/core/error.hpp"
#include "common/core/text.hpp"
#include "common/io/files.hpp"
#include "server/app/folder_commands.hpp"
#include "server/app/remote.hpp"
#include "server/app/replay_command.hpp"
#include "server/app/serve.hpp"
#include "server/content/map_choice.hpp"
#include "server/content/rules_file.hpp"
#include "server/db/data_folder.hpp"
#include "server/ops/report.hpp"
#include "server/room/simulate.hpp"
#include "server/runtime/game_setup.hpp"

namespace gridfire {
namespace {

void print_result(std::string_view text) {
  print_line(text);
  if (std::ferror(stdout) != 0) throw Error("cannot write to standard output");
}

JsonFields status_report(const std::string& address) {
  const ServerStatus status = ask_status(Invite::parse(address));
  return {{"name", std::string(status.name.str())},
          {"map", std::string(status.map.str())},
          {"mode", std::string(name_of(status.mode))},
          {"players", status.players},
          {"bots", status.bots},
          {"max_players", status.max_players},
          {"enemies", status.enemies},
          {"password", status.password}};
}

AdminAnswer run_remotely(const Invocation& asked, const ServerSettings& settings) {
  const auto is_flag = [](const std::string& word) { return word.starts_with("--data-dir") || word == "--json"; };
  const auto flag = std::ranges::find_if(asked.command, is_flag);
  if (folded(asked.command.front()) != "say" && flag != asked.command.end()) {
    throw Error("put {} before the command, as every word from there on goes to the server",
                flag->substr(0, flag->find('=')));
  }
  return ask_admin(Invite::parse(asked.target), DataFolder(settings.data_path()).identity(), asked.command, asked.json);
}

/// With --json, even a failure is one object on standard output.
void administer(const Invocation& asked, const std::function<ServerSettings()>& settings) {
  AdminAnswer answer;
  try {
    answer = run_remotely(asked, settings());
  } catch (const Error& error) {
    answer.result = {.ok = false, .lines = {error.what()}};
  }
  const auto& [result, json] = answer;
  if (asked.json) print_result(json.empty() ? json_of(result) : json);
  if (!result.ok)
    throw Error("{}", json.empty() ? fmt::to_string(fmt::join(result.lines, "\n")) : json_text_at(json, "/error"));
  for (const std::string& line : result.lines) print_line(line);
}

JsonFields game_report(const SimulatedGame& game) {
  JsonFields report{{"seconds", game.seconds}};
  if (!game.won) return report;
  report.emplace_back("won", *game.won);
  if (game.wave) report.insert(report.end(), {{"wave", *game.wave}, {"damage_rates", game.damage_rates}});
  report.insert(report.end(), {{"boss_seconds", game.boss_seconds}, {"damage_by_weapon", game.damage_by_weapon}});
  if (game.perks_at_first_boss) report.emplace_back("perks_at_first_boss", *game.perks_at_first_boss);
  return report;
}

JsonFields simulation_report(const Invocation& asked, const ServerSettings& settings) {
  constexpr std::int64_t a_year = std::int64_t{365} * 24 * 3600;
  const auto limit = [](const char* flag, const std::string& given, std::int64_t most) {
    return blaming(flag, [&] { return whole_number(given, 1, most); });
  };
  const std::int64_t usual_seconds = asked.games ? a_year : 60;
  const std::chrono::seconds length(asked.seconds ? limit("--seconds", *asked.seconds, a_year) : usual_seconds);
  const std::size_t most_games =
      asked.games ? static_cast<std::size_t>(limit("--games", *asked.games, 100'000)) : SIZE_MAX;
  const ServerLog log(settings.log_format);
  GameSetup setup(settings, settings.seed.value_or(0), log);
  setup.check_maps(1);
  const SimulationReport report = simulate(setup.host_settings(), setup.services(), length, most_games);
  std::vector<JsonObject> games;
  games.reserve(report.games.size());
  for (const SimulatedGame& game : report.games) games.push_back({game_report(game)});
  return {{"ticks", report.ticks},
          {"state_hash", hash_text(report.state_hash)},
          {"kills", report.kills},
          {"matches_finished", report.matches_finished},
          {"objectives_completed", report.objectives_completed},
          {"stuck_bots", report.stuck_bots},
          {"kills_by_weapon", report.kills_by_weapon},
          {"wins", report.wins},
          {"deaths", report.deaths},
          {"spawn_deaths", report.spawn_deaths},
          {"seconds_to_foe", report.seconds_to_foe},
          {"seconds_to_weapon", report.seconds_to_weapon},
          {"games", games},
          {"props_broken", report.props_broken},
          {"damage_by_weapon", report.damage_by_weapon},
          {"enemies_killed", report.enemies_killed},
          {"perks_taken", report.perks_taken},
          {"abilities_used", report.abilities_used}};
}

JsonFields maps_report(const ServerSettings& settings) {
  const auto maps = maps_by_mode(MapLibrary(settings.data_path() / DataFolder::maps_name));
  JsonFields report;
  for (std::size_t mode = 0; mode < maps.size(); ++mode) report.emplace_back(mode_names[mode], maps[mode]);
  return report;
}

}  // namespace

void carry_out(const Invocation& asked, const NamedValues& environment) {
  const auto settings = [&] { return read_settings(asked.flags, environment, asked.settings); };
  const auto print = [&](const JsonFields& report) {
    print_result(asked.json ? json_line(report) : plain_lines(report));
  };
  switch (asked.task) {
    case Invocation::Task::serve:
      return serve([flags = asked.flags, environment] { return read_settings(flags, environment); }, asked.managed);
    case Invocation::Task::check:
      return check_settings(settings());
    case Invocation::Task::status:
      return print(status_report(asked.target.empty() ? DataFolder(settings().data_path()).address() : asked.target));
    case Invocation::Task::admin:
      return administer(asked, settings);
    case Invocation::Task::simulate:
      return print(simulation_report(asked, settings()));
    case Invocation::Task::replay:
      return check_replay(asked.target, print);
    case Invocation::Task::maps:
      return print(maps_report(settings()));
    case Invocation::Task::saves:
      if (!asked.target.empty()) return use_save(settings().data_path(), asked.target);
      return list_saves(settings().data_path(), asked.json);
    case Invocation::Task::results:
      return list_results(settings().data_path(), asked.target, asked.json);
    case Invocation::Task::backup:
      return back_up_folder(settings().data_path(), asked.target);
    case Invocation::Task::restore:
      return restore_folder(settings().data_path(), asked.target);
    case Invocation::Task::rules:
      return print_result(default_rules_text());
  }
}

}  // namespace gridfire
