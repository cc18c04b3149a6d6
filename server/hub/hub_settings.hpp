#pragma once

#include "common/net/invite.hpp"
#include "server/hub/core/hub_config.hpp"
#include "server/ops/log.hpp"
#include "server/settings/setting.hpp"

namespace gridfire {

/// All that flags, the environment and the settings file decide for a hub.
struct HubSettings {
  HubConfig hub;  ///< Its secret comes from the data folder.

  Address bind{.port = default_hub_port};
  std::optional<std::uint16_t> web_port;
  bool web = true;
  std::optional<Invite> public_address;
  Address proxy = Address::loopback();

  /// Empty for the default, which `data_path` gives.
  std::filesystem::path data_dir;
  LogFormat log_format = LogFormat::text;
  Address metrics_bind = Address::loopback();
  std::optional<std::uint16_t> metrics_port;

  NamedValues account;
  std::vector<std::string> warnings;

  [[nodiscard]] std::filesystem::path data_path() const;
};

using HubSetting = SettingOf<HubSettings>;

std::span<const HubSetting> all_hub_settings();

}  // namespace gridfire
