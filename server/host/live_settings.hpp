#pragma once

#include "common/core/setting_words.hpp"
#include "server/host/host_settings.hpp"

namespace gridfire {

/// A setting that can change while the server runs. One row makes it a flag, a key of the settings file, and a subject
/// of `set` and `reload`.
struct LiveSetting {
  enum class Counts : std::uint8_t { at_once, from_next_match };

  SettingTopic topic;
  SettingKind kind;
  Role role;  ///< The least that may `set` it.
  Counts counts;
  std::string_view name;
  std::string_view placeholder;
  /// It is empty for a setting that has no flag, or whose flag does more than this row.
  std::string_view help;
  /// Throws `Error`, saying what it wants instead.
  void (*apply)(HostSettings&, std::string_view text);
  /// Gives the value as `apply` takes it, even a secret one.
  std::string (*show)(const HostSettings&);
};

std::span<const LiveSetting> live_settings();
/// Gives null if there is none of that name.
const LiveSetting* live_setting(std::string_view name);
LiveValues live_values(const HostSettings& settings);
/// Says that a mutator sets the host's own rules aside, if one does.
std::optional<std::string> mutator_warning(const HostSettings& settings);

/// Reads `MODE`, `MAP` or `MODE:MAP`, with commas between. Throws `Error`.
std::vector<std::pair<std::optional<ModeKind>, std::string>> read_rotation(std::string_view text);

}  // namespace gridfire
