#include "server/app/command_line.hpp"

#include <CLI/CLI.hpp>

#include "common/core/error.hpp"
#include "common/core/version.hpp"

namespace gridfire {
namespace {

constexpr std::array topic_headings{"The game", "Players", "Network", "Running"};

/// CLI11 only collects the words. `read_settings` judges them, as it does those from the other sources.
void add_setting(CLI::App& app, const Setting& setting, NamedValues& flags) {
  CLI::Option* option = setting.kind == Setting::Kind::toggle
                            ? app.add_flag("--" + setting.name)
                            : app.add_option("--" + setting.name)->type_name(setting.placeholder);
  option->description(setting.help)
      ->group(topic_headings[static_cast<std::size_t>(setting.topic)])
      ->take_last()
      ->each([&flags, name = setting.name](const std::string& value) { flags[name] = value; });
}

void add_settings(CLI::App& app, NamedValues& flags, const std::function<bool(const Setting&)>& wanted) {
  for (const Setting& setting : all_settings()) {
    if (wanted(setting)) add_setting(app, setting, flags);
  }
  add_setting(app,
              {Setting::Topic::running, Setting::Kind::text, "config", "FILE",
               "Settings as TOML, with the flags' names as keys"},
              flags);
}

/// Names the stray word, but never its value, nor what may be the rest of a password.
[[noreturn]] void refuse_word(const CLI::App& app, const std::string& word, const NamedValues& flags) {
  std::vector<std::string> choices;
  if (word.starts_with('-')) {
    for (const CLI::Option* option : app.get_options()) {
      if (option->nonpositional()) choices.push_back(option->get_name());
    }
    const std::string flag = word.substr(0, word.find('='));
    throw Error("there is no flag {} here; did you mean {}?", flag, nearest_word(flag, choices));
  }
  for (const CLI::App* subcommand : app.get_subcommands({})) choices.push_back(subcommand->get_name());
  if (!flags.empty() || choices.empty()) throw Error("there is a word too many; put a value with spaces in quotes");
  throw Error("there is no subcommand '{}'; did you mean '{}'?", word, nearest_word(word, choices));
}

void add_subcommands(CLI::App& app, Invocation& asked) {
  using Task = Invocation::Task;
  const auto add = [&](Task task, const char* name, const char* help) {
    return app.add_subcommand(name, help)->callback([&asked, task] { asked.task = task; });
  };
  const auto names_folder = [](const Setting& setting) { return setting.name == "data-dir"; };

  CLI::App* status = add(Task::status, "status", "Ask a server what it is playing");
  status->add_option("ADDRESS", asked.target, "An address or an invite (default: the data folder's server)");
  add_settings(*status, asked.flags, names_folder);

  CLI::App* admin = add(Task::admin, "admin", "Run an admin command, with the token and the key in the data folder");
  admin->add_option("ADDRESS", asked.target, "The server's address")->required();
  admin->add_option("COMMAND", asked.command, "Such as: players; say TEXT; kick NAME; map NAME; help")->required();
  add_settings(*admin, asked.flags, names_folder);

  CLI::App* simulate = add(Task::simulate, "simulate", "Let bots play as fast as possible, with no socket");
  simulate->add_option("--seconds", asked.seconds, "Of game time (default 60)")->type_name("S");
  add_settings(*simulate, asked.flags,
               [&](const Setting& setting) { return setting.topic == Setting::Topic::game || names_folder(setting); });

  CLI::App* replay = add(Task::replay, "replay", "Play a recording again, and check its hashes");
  replay->add_option("FILE", asked.target, "What --record wrote")->required();

  CLI::App* maps = add(Task::maps, "maps", "List the maps for each mode, those in the data folder included");
  add_settings(*maps, asked.flags, names_folder);

  add(Task::rules, "rules", "Print the built-in rules, to start a --rules file from");

  for (CLI::App* reporter : {status, simulate, replay, maps}) {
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
  add_settings(app, asked.flags, [](const Setting&) { return true; });
  add_subcommands(app, asked);
  app.footer("A flag beats the environment (--max-players is GRIDFIRE_MAX_PLAYERS), which beats the --config file.");

  try {
    app.parse(count, words);
  } catch (const CLI::Success& request) {
    app.exit(request);
    return std::nullopt;
  } catch (const CLI::ParseError& error) {
    throw Error("{}; see --help", error.what());
  }
  std::vector<CLI::App*> parts = app.get_subcommands();
  parts.insert(parts.begin(), &app);
  for (const CLI::App* part : parts) {
    for (const std::string& word : part->remaining()) {
      if (word != "--") refuse_word(*part, word, asked.flags);
    }
  }
  return asked;
}

}  // namespace gridfire
