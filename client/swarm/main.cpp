#include <CLI/CLI.hpp>
#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "client/identity/identity_file.hpp"
#include "client/swarm/swarm.hpp"
#include "common/core/version.hpp"
#include "common/dial/trouble_flags.hpp"
#include "common/io/event_loop.hpp"
#include "common/io/files.hpp"
#include "common/io/process.hpp"

namespace gridfire {
namespace {

using Seconds = std::chrono::duration<double>;

nlohmann::ordered_json figures_of(const SwarmReport& report, Style style) {
  const auto ratio = [](auto part, auto whole) {
    return whole > 0 ? static_cast<double>(part) / static_cast<double>(whole) : 0.0;
  };
  const double seconds = Seconds(report.played).count();
  const LinkReport& totals = report.totals;
  nlohmann::ordered_json figures{{"joined", report.joined},
                                 {"dropped", report.dropped},
                                 {"relayed", report.relayed},
                                 {"decode_errors", totals.decode_errors},
                                 {"slowest_join_s", Seconds(report.slowest_join).count()},
                                 {"snapshots_per_s", ratio(totals.snapshots, seconds)},
                                 {"shots_per_s", ratio(totals.shots, seconds)},
                                 {"bytes_in_per_s", ratio(totals.bytes_in, seconds)},
                                 {"bytes_out_per_s", ratio(totals.bytes_out, seconds)},
                                 {"visible_mean", ratio(totals.bodies_seen, totals.snapshots)},
                                 {"hits", totals.hits},
                                 {"kills", totals.kills},
                                 {"rtt_ms", ratio(Seconds(report.round_trips).count() * 1000, report.joined)},
                                 {"correction_p99_tiles", report.feel.correction_p99_tiles()}};
  if (style != Style::measure) return figures;
  const Feel& feel = report.feel;
  figures.update({{"frames_to_move", feel.frames_to_move},
                  {"frames_to_shot", feel.frames_to_shot},
                  {"enemy_hits_drawn", feel.enemy_hits.whole},
                  {"enemy_hits_confirmed_percent", feel.enemy_hits.percent()},
                  {"player_hits_drawn", feel.player_hits.whole},
                  {"player_hits_confirmed_percent", feel.player_hits.percent()},
                  {"stutter_percent", feel.stutters.percent()}});
  return figures;
}

std::vector<Key> kept_identities(const std::filesystem::path& folder, int count) {
  check_writable(folder);
  const auto warn = [](const std::string& text) { fmt::print(stderr, "gridfire-swarm: {}\n", text); };
  std::vector<Key> secrets;
  for (int number = 1; number <= count; ++number)
    secrets.push_back(IdentityFile(std::filesystem::absolute(folder) / fmt::format("{}.toml", number), warn).load());
  return secrets;
}

int run_swarm_program(int argc, char** argv) {
  CLI::App app("Joins a Gridfire server with players that have no window, and reports how it went.", "gridfire-swarm");
  app.set_version_flag("--version", fmt::format("gridfire-swarm {}", version()));
  app.option_defaults()->always_capture_default();
  SwarmSettings settings;
  std::string address;
  std::string password;
  std::string identity_dir;
  std::string style = "fight";
  double seconds = 10;
  LinkTrouble trouble;
  bool json = false;
  app.add_option("ADDRESS", address, "host, host:port, [v6]:port or an invite")->required();
  app.add_option("--count", settings.count, "How many players")->check(CLI::Range(1, max_players));
  app.add_option("--seconds", seconds, "How long to play, joining included")->check(CLI::Range(0.1, 1e7));
  app.add_option("--style", style, "fight plays to win, roam makes a steady load, measure reports the feel")
      ->transform(CLI::IsMember(std::vector<std::string>(style_names.begin(), style_names.end()), CLI::ignore_case));
  app.add_option("--name", settings.name, "What the players' names start with");
  app.add_option("--password", password, "The server's password, if the address is not an invite");
  app.add_option("--identity-dir", identity_dir,
                 "Keep the players' identities here; without it they are new each time");
  app.add_option("--seed", settings.seed, "For the players' choices and the link's faults");
  add_trouble_flags(app, trouble);
  app.add_flag("--json", json, "Print one JSON object");
  CLI11_PARSE(app, argc, argv);

  settings.invite = Invite::parse(address);
  if (!password.empty()) settings.invite.password = password;
  settings.style = *named<Style>(style_names, style);
  settings.length = std::chrono::duration_cast<Duration>(Seconds(seconds));
  settings.faults = trouble.each_way();
  if (!identity_dir.empty()) settings.identities = kept_identities(expand_home(identity_dir), settings.count);
  allow_open_files(settings.count + 64);
  EventLoop loop;
  bool interrupted = false;
  const StopSignals signals(loop, [&] { interrupted = true; });

  const SwarmReport report = run_swarm(settings, [&] {
    loop.poll();
    return interrupted;
  });
  const nlohmann::ordered_json figures = figures_of(report, settings.style);
  if (json) {
    fmt::print("{}\n", figures.dump());
  } else {
    for (const auto& [name, value] : figures.items())
      fmt::print("{:<30} {:.8g}\n", name, std::round(value.get<double>() * 1000) / 1000);
  }
  for (const auto& [reason, count] : report.failures) {
    fmt::print(stderr, "gridfire-swarm: {} of {} players at {}: {}\n", count, settings.count, settings.invite.address(),
               reason);
  }
  return report.failures.empty() ? 0 : 1;
}

}  // namespace
}  // namespace gridfire

int main(int argc, char** argv) {
  try {
    return gridfire::run_swarm_program(argc, argv);
  } catch (const std::exception& error) {
    gridfire::show_failure("gridfire-swarm", gridfire::failure_text(error));
    return 1;
  }
}
