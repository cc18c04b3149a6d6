#pragma once

// How a program declares its settings and reads them. The server and the hub each have one table.

#include <filesystem>
#include <functional>
#include <map>
#include <span>
#include <string>
#include <vector>

#include "common/core/setting_words.hpp"

namespace gridfire {

/// A value as somebody wrote it.
struct GivenValue {
  std::string text;
  /// What relative paths start from: the settings file's folder, or empty.
  std::filesystem::path folder;
};

/// The one declaration of a setting: `--name` as a flag, `GRIDFIRE_NAME` in the environment, and `name` in the file.
/// A secret and its `name-file` override each other.
template <class Settings>
struct SettingOf {
  using Kind = SettingKind;
  using Topic = SettingTopic;

  Topic topic;
  Kind kind;
  std::string name;
  std::string placeholder;
  std::string help;
  /// Throws `Error`, saying what it wants instead.
  std::function<void(Settings&, const GivenValue&)> apply;
};

/// Values by the name of a flag without its dashes, or of an environment variable.
using NamedValues = std::map<std::string, std::string>;

/// A setting that knows where its value goes. Without `apply`, its value is not looked at.
struct BoundSetting {
  SettingKind kind;
  std::string name;
  std::function<void(const GivenValue&)> apply;
};

/// Applies the file that `config` names, then the environment, then the flags; the later beats the earlier. `account`
/// gets each value, unless it is secret, and where it came from. Throws `Error` for whatever is wrong in any of them,
/// with where it stands and the nearest right word. No error repeats a secret.
void apply_sources(std::span<const BoundSetting> table, const NamedValues& flags, const NamedValues& environment,
                   NamedValues& account, std::vector<std::string>& warnings);

/// Does the same for the settings in `table` that are `wanted`, starting from the defaults.
template <class Settings>
Settings gather_settings(std::span<const SettingOf<Settings>> table, const NamedValues& flags,
                         const NamedValues& environment, const auto& wanted) {
  Settings settings;
  std::vector<BoundSetting> bound;
  for (const SettingOf<Settings>& setting : table) {
    bound.push_back({setting.kind, setting.name});
    if (wanted(setting)) bound.back().apply = std::bind_front(setting.apply, std::ref(settings));
  }
  apply_sources(bound, flags, environment, settings.account, settings.warnings);
  return settings;
}

/// The value of `name`, or an empty text.
std::string value_in(const NamedValues& values, const std::string& name);

}  // namespace gridfire
