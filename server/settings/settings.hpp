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
#include "server/settings/setting_values.hpp"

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
  std::string public_page;  ///< The page's URL, if the public address was given as one.
  bool upnp = false;
  bool web = true;
  std::optional<std::uint16_t> web_port;
  std::optional<Invite> hub;  ///< It has no code, key or password.
  std::string hub_token;
  bool listed = false;  ///< The server asks to be in its hub's list.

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

using Setting = SettingOf<ServerSettings>;

std::span<const Setting> all_settings();
/// Compares two `account`s, and names what differs and cannot change while a server runs.
std::vector<std::string> settings_that_need_restart(const NamedValues& before, const NamedValues& after);

}  // namespace gridfire
