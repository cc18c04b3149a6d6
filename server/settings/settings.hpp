#pragma once

#include <filesystem>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "common/core/error.hpp"
#include "common/net/invite.hpp"
#include "server/host/host_settings.hpp"
#include "server/ops/log.hpp"

namespace gridfire {

/// All that flags, the environment and the settings file decide.
struct ServerSettings {
  /// Without what comes from files: the key, the token, the bans, the rules and the campaign.
  HostSettings host{{.bots = 6}};
  std::optional<std::uint64_t> seed;
  std::string map;
  std::optional<ModeKind> mode;
  /// An entry without a mode takes `mode`.
  std::vector<std::pair<std::optional<ModeKind>, std::string>> rotation;
  std::filesystem::path rules_file;
  bool continue_campaign = false;
  bool new_campaign = false;
  bool watch = false;

  Address bind{.port = default_port};
  std::string public_host;
  std::optional<std::uint16_t> public_port;
  bool upnp = false;

  /// Empty for the default, which `data_path` gives.
  std::filesystem::path data_dir;
  std::filesystem::path record;
  std::int64_t record_limit = std::int64_t{1024} << 20;  ///< Bytes.
  LogFormat log_format = LogFormat::text;
  Address metrics_bind = Address::loopback();
  std::optional<std::uint16_t> metrics_port;
  std::optional<std::uint16_t> agones_port;
  Duration agones_linger = 10s;

  /// For each setting that was given: its value, unless secret, and where it came from.
  std::map<std::string, std::string> account;
  std::vector<std::string> warnings;

  [[nodiscard]] std::filesystem::path data_path() const;
};

/// A value as somebody wrote it.
struct GivenValue {
  std::string text;
  /// What relative paths start from: the settings file's folder, or empty.
  std::filesystem::path folder;
};

/// The one declaration of a setting: `--name` as a flag, `GRIDFIRE_NAME` in the environment, and `name` in the file.
struct Setting {
  enum class Kind : std::uint8_t { text, secret, number, toggle, list };
  /// The heading in --help. `simulate` takes the settings of the `game` alone.
  enum class Topic : std::uint8_t { game, players, network, running };

  Topic topic;
  Kind kind;
  std::string name;
  std::string placeholder;
  std::string help;
  /// Throws `Error`, saying what it wants instead.
  void (*apply)(ServerSettings&, const GivenValue&);
};

std::span<const Setting> all_settings();

/// `text` as a whole number within bounds. Throws `Error`.
std::int64_t whole_number(std::string_view text, std::int64_t low, std::int64_t high);

}  // namespace gridfire
