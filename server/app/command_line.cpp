#include "server/app/command_line.hpp"

#include <CLI/CLI.hpp>

#include "common/core/error.hpp"
#include "common/core/version.hpp"
#include "server/settings/setting_flags.hpp"

namespace gridfire {
namespace {

bool names_folder(const Setting& setting) { return setting.name == "data-dir"; }

bool shapes_simulation(const Setting& setting) {
  return setting.topic == Setting::Topic::game || names_folder(setting) || setting.name == "log-format";
}

/// Where the words of an admin command start. CLI11 is not shown them, as it would act on --help and split [a, b].
std::size_t start_of_admin_command(std::span<const char* const> words) {
  int plain_words = 0;
  for (std::size_t at = 1; at < words.size(); ++at) {
    const std::string_view word = words[at];
    if (word == "--" && plain_words == 2) return at + 1;
    if (word == "--data-dir" || word == "--config") ++at;
    if (word.starts_with('-')) continue;
    if (++plain_words == 1 && word != "admin") break;
    if (plain_words == 3) return at;
  }
  return words.size();
}

void add_subcommands(CLI::App& app, Invocation& asked) {
  using Task = Invocation::Task;
  const auto add = [&](Task task, const char* name, const char* help, SettingFilter settings = nullptr) {
    CLI::App* subcommand = app.add_subcommand(name, help)->callback([&asked, task, settings] {
      asked.task = task;
      if (settings != nullptr) asked.settings = settings;
    });
    if (settings != nullptr) add_settings(*subcommand, all_settings(), asked.flags, settings);
    return subcommand;
  };

  CLI::App* status = add(Task::status, "status", "Ask a server what it is playing", names_folder);
  status->add_option("ADDRESS", asked.target, "An address or an invite (default: the data folder's server)");

  CLI::App* admin =
      add(Task::admin, "admin", "Run an admin command, with the token and the key in the data folder", names_folder);
  admin->add_option("ADDRESS", asked.target, "The server's address")->required();
  admin->add_option("COMMAND", "Such as: players; say TEXT; kick NAME; map NAME; help. Flags go before it")
      ->expected(0, -1);

  CLI::App* simulate =
      add(Task::simulate, "simulate", "Let bots play as fast as possible, with no socket", shapes_simulation);
  simulate->add_option("--seconds", asked.seconds, "Of game time (default 60, or with --games a year)")->type_name("S");
  simulate->add_option("--games", asked.games, "Stop when this many have ended")->type_name("N");

  CLI::App* replay = add(Task::replay, "replay", "Play a recording again, and check its hashes");
  replay->add_option("FILE", asked.target, "What --record wrote")->required();

  CLI::App* maps =
      add(Task::maps, "maps", "List the maps for each mode, those in the data folder included", names_folder);

  CLI::App* saves = add(Task::saves, "saves", "List the saved campaigns, or go back to one", names_folder);
  saves->add_option("--use", asked.target, "Go on from this save, the next time that its server plays a campaign")
      ->type_name("ID");

  CLI::App* results = add(Task::results, "results", "List finished matches, newest first", names_folder);
  results->add_option("--last", asked.target, "How many (default 20, or all with --json)")->type_name("N");

  add(Task::backup, "backup", "Write all that a server keeps to one file; it may be running", names_folder)
      ->add_option("FILE", asked.target, "What to write")
      ->required();
  add(Task::restore, "restore", "Put a backup into the data folder, keeping what it replaces", names_folder)
      ->add_option("FILE", asked.target, "What backup wrote")
      ->required();

  add(Task::rules, "rules", "Print the built-in rules, to start a --rules file from");

  for (CLI::App* reporter : {status, admin, results, simulate, replay, maps, saves}) {
    reporter->add_flag("--json", asked.json, "Print one JSON object");
  }
}

}  // namespace

std::optional<Invocation> parse_command_line(int count, const char* const* words) {
  Invocation asked;
  CLI::App app("Hosts Gridfire. With no flags: a deathmatch with bots, open to anyone, on UDP port 7440.",
               "gridfire-server");
  app.allow_extras()->require_subcommand(0, 1);
  app.set_version_flag("--version", fmt::format("gridfire-server {}", version()));
  app.add_flag_callback(
      "--check-config", [&] { asked.task = Invocation::Task::check; }, "Try the settings and the maps, and exit");
  app.add_flag("--managed", asked.managed, "Report in JSON lines, and stop when standard input closes");
  add_settings(app, all_settings(), asked.flags, any_setting);
  add_subcommands(app, asked);
  app.footer("A flag beats the environment (--max-players is GRIDFIRE_MAX_PLAYERS), which beats the --config file.");

  const std::size_t command_start = start_of_admin_command(std::span(words, count));
  asked.command.assign(words + command_start, words + count);
  if (!parse_flags(app, std::span(words, command_start), asked.flags)) return std::nullopt;
  if (asked.task == Invocation::Task::admin && asked.command.empty()) {
    throw Error("write it as: admin ADDRESS [--data-dir DIR] [--json] COMMAND...; the command help lists them");
  }
  return asked;
}

}  // namespace gridfire
