#include "server/settings/setting_flags.hpp"

#include <CLI/CLI.hpp>

#include "common/core/error.hpp"
#include "common/core/text.hpp"

namespace gridfire {
namespace {

constexpr std::array topic_headings{"The game", "Players", "Network", "Running"};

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

}  // namespace

void add_setting(CLI::App& app, SettingTopic topic, SettingKind kind, const std::string& name,
                 const std::string& placeholder, const std::string& help, NamedValues& flags) {
  CLI::Option* option =
      kind == SettingKind::toggle ? app.add_flag("--" + name) : app.add_option("--" + name)->type_name(placeholder);
  option->description(help)
      ->group(topic_headings[static_cast<std::size_t>(topic)])
      ->take_last()
      ->each([&flags, name](const std::string& value) { flags[name] = value; });
}

bool parse_flags(CLI::App& app, std::span<const char* const> words, const NamedValues& flags) {
  try {
    app.parse(static_cast<int>(words.size()), words.data());
  } catch (const CLI::Success& request) {
    app.exit(request);
    return false;
  } catch (const CLI::ParseError& error) {
    throw Error("{}; see --help", error.what());
  }
  std::vector<CLI::App*> parts = app.get_subcommands();
  parts.insert(parts.begin(), &app);
  for (const CLI::App* part : parts) {
    for (const std::string& word : part->remaining()) {
      if (word != "--") refuse_word(*part, word, flags);
    }
  }
  return true;
}

}  // namespace gridfire
