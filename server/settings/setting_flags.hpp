#pragma once

// CLI11 only collects the words. `apply_sources` judges them, as it does those from the other sources.

#include "server/settings/setting.hpp"

namespace CLI {  // NOLINT(readability-identifier-naming): the library names it
class App;
}

namespace gridfire {

/// Adds a flag whose value goes into `flags`.
void add_setting(CLI::App& app, SettingTopic topic, SettingKind kind, const std::string& name,
                 const std::string& placeholder, const std::string& help, NamedValues& flags);

/// Adds the flags of the settings that are `wanted`, and --config.
template <class Settings>
void add_settings(CLI::App& app, std::span<const SettingOf<Settings>> table, NamedValues& flags, const auto& wanted) {
  for (const SettingOf<Settings>& setting : table) {
    if (wanted(setting))
      add_setting(app, setting.topic, setting.kind, setting.name, setting.placeholder, setting.help, flags);
  }
  add_setting(app, SettingTopic::running, SettingKind::text, "config", "FILE",
              "Settings as TOML, with the flags' names as keys", flags);
}

/// Parses `words` for an `app` that allows extras, and refuses those with the nearest right word. Returns false if it
/// has printed the help or the version instead. Throws `Error`.
bool parse_flags(CLI::App& app, std::span<const char* const> words, const NamedValues& flags);

}  // namespace gridfire
