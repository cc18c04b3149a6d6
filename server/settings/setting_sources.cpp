#include "server/settings/setting_sources.hpp"

#include <algorithm>

#include "common/core/error.hpp"

namespace gridfire {
namespace {

/// Settles what depends on more than one setting.
void reconcile(ServerSettings& settings) {
  HostSettings& host = settings.host;
  if (!settings.account.contains("max-players")) host.match.player_slots = std::max(host.match.player_slots, host.bots);
  host.listed = settings.listed;
  host.bots = std::min(host.bots, host.match.player_slots);

  const bool campaign = settings.continue_campaign || (settings.new_campaign && settings.rotation.empty());
  const ModeKind mode = settings.mode.value_or(campaign ? ModeKind::campaign : ModeKind::dm);
  host.rotation.clear();
  if (!settings.map.empty() || settings.rotation.empty()) host.rotation.push_back({settings.map, mode});
  for (const auto& [own_mode, map] : settings.rotation) host.rotation.push_back({map, own_mode.value_or(mode)});

  if (settings.continue_campaign && settings.mode.value_or(ModeKind::campaign) != ModeKind::campaign) {
    throw Error("--continue goes on with a campaign, but the mode is {}; leave one of them out", name_of(mode));
  }
  if (settings.continue_campaign && settings.new_campaign) {
    throw Error("--continue goes on from the save, and --new-campaign begins anew; leave one of them out");
  }
  if (settings.continue_campaign) host.rotation.front().mode = ModeKind::campaign;
  if (settings.listed && !settings.hub)
    throw Error("--public puts the server in a hub's list; name the hub with --hub");
  if (settings.upnp && !settings.bind.is_unspecified() && (settings.bind.is_loopback() || !settings.bind.is_v4())) {
    throw Error("--upnp cannot open a port for {}; leave --bind out, or give this machine's IPv4 address on the LAN",
                settings.bind.ip_string());
  }
}

}  // namespace

ServerSettings read_settings(const NamedValues& flags, const NamedValues& environment, const SettingFilter& wanted) {
  ServerSettings settings = gather_settings(all_settings(), flags, environment, wanted);
  reconcile(settings);

  const std::string sidecar = "AGONES_SDK_HTTP_PORT";
  if (const std::string port = value_in(environment, sidecar); !port.empty()) {
    settings.agones_port = static_cast<std::uint16_t>(blaming(sidecar, [&] { return whole_number(port, 1, 65535); }));
  }
  return settings;
}

}  // namespace gridfire
