#include "server/settings/settings.hpp"

#include <fmt/ranges.h>

#include "common/core/error.hpp"
#include "common/core/number_in.hpp"
#include "common/hub/hub_names.hpp"
#include "common/io/files.hpp"
#include "common/io/system.hpp"
#include "server/host/live_settings.hpp"

namespace gridfire {
namespace {

using Given = const GivenValue&;
using Into = ServerSettings&;

constexpr std::int64_t longest_seconds = std::int64_t{7} * 24 * 3600;

std::chrono::seconds seconds_from(Given given) {
  return std::chrono::seconds(whole_number(given.text, 0, longest_seconds));
}
void set_data_dir(Into settings, Given given) {
  settings.data_dir = path_from(given);
  // Release 0.1.0 took ~ for a folder's name. A server that left its key there must not start with a new one.
  const std::filesystem::path literal = given.folder / given.text;
  if (literal != settings.data_dir && file_exists(literal / "key.toml") &&
      !file_exists(settings.data_dir / "key.toml")) {
    throw Error("'{}' means {}, but the server's key is in {}; move that folder's files there", given.text,
                settings.data_dir.string(), absolute(literal).string());
  }
}

/// A map's name stays as it is, unless a file of that name lies beside the settings file.
std::string map_from(Given given) {
  std::error_code ignored;
  const std::filesystem::path path = expand_home(given.text);
  return is_regular_file(given.folder / path, ignored) ? (given.folder / path).string() : path.string();
}

void set_seed(Into settings, Given given) {
  settings.host.daily = folded(without_margins(given.text)) == "daily";
  settings.seed = settings.host.daily ? utc_date() : number_in<std::uint64_t>(without_margins(given.text));
  if (!settings.seed) throw Error("'{}' is neither daily nor a whole number from 0 to {}", given.text, UINT64_MAX);
}

void set_rotation(Into settings, Given given) {
  settings.rotation = read_rotation(given.text);
  for (auto& [mode, map] : settings.rotation) map = map_from({map, given.folder});
}

void set_password_file(Into settings, Given given) {
  const GivenValue password = contents_from(given);
  blaming(given.text, [&] { live_setting("password")->apply(settings.host, password.text); });
  if (settings.host.password.empty()) throw Error("{} is empty, which would leave the server open", given.text);
}

void set_hub(Into settings, Given given) {
  settings.hub = without_margins(given.text).empty() ? std::nullopt : std::optional(hub_named(given.text));
}

void set_snapshot_rate(Into settings, Given given) {
  const std::optional<int> rate = number_in<int>(without_margins(given.text));
  if (rate != 30 && rate != 60) throw Error("'{}' is neither 30 nor 60", given.text);
  settings.host.snapshot_rate = rate;
}

void set_public_address(Into settings, Given given) {
  const Invite invite = Invite::parse(given.text);
  const bool names_port = without_margins(given.text) == invite.address();
  settings.public_host = invite.host;
  // A proxy's port is the page's alone, and says nothing of the UDP port.
  const bool proxy = invite.page.starts_with("https://");
  if (!invite.code.empty()) throw Error("a URL must end in a slash");
  settings.public_page = invite.page;
  settings.public_port =
      !proxy && (names_port || invite.port != default_port) ? std::optional(invite.port) : std::nullopt;
}

namespace declared {

using enum Setting::Kind;
using enum Setting::Topic;

// clang-format off
const std::vector<Setting> settings{
  {game, text, "mode", "MODE", fmt::format("One of {} (default dm)", fmt::join(mode_names, ", ")),
   [](Into s, Given g) { s.mode = choice_from<ModeKind>(g, mode_names); }},
  {game, text, "map", "NAME_OR_FILE", "A shipped map, one in the data folder's maps/, a file, or generated:WxH",
   [](Into s, Given g) { s.map = map_from(g); }},
  {game, list, "rotation", "LIST", "What to play in turn: MODE, MAP or MODE:MAP, with commas between", set_rotation},
  {game, text, "rules", "FILE", "Weapons and enemies, as TOML",
   [](Into s, Given g) { s.rules_file = path_from(g); }},
  {game, number, "seed", "N", "Of random numbers and generated maps; daily is the date in UTC", set_seed},

  {players, text, "password-file", "FILE", "Read the password from a file", set_password_file},
  {players, toggle, "continue", "", "Like --mode campaign, but without a save of its own, copy the data folder's newest",
   [](Into s, Given g) { s.continue_campaign = toggle_from(g); }},
  {players, toggle, "new-campaign", "", "Begin a campaign anew; the save that it replaces is kept",
   [](Into s, Given g) { s.new_campaign = toggle_from(g); }},

  {network, text, "bind", "ADDRESS", "Where to listen (default: everywhere, IPv4 and IPv6)",
   [](Into s, Given g) { s.bind = address_from(g, s.bind.port); }},
  {network, number, "port", "N", "The UDP port; 0 takes any free one (default 7440)",
   [](Into s, Given g) { s.bind.port = port_from(g); }},
  {network, text, "public-address", "HOST[:PORT]", "How the internet reaches the server, for the link; or a proxy's https:// URL",
   set_public_address},
  {network, number, "web-port", "N", "The page's TCP port; 0 takes any free one (default: the UDP port's number)",
   [](Into s, Given g) { s.web_port = port_from(g); }},
  {network, toggle, "no-web", "", "Do not serve the page, so that browsers cannot join",
   [](Into s, Given g) { s.web = !toggle_from(g); }},
  {network, number, "snapshot-rate", "N", "The most snapshots a second, 30 or 60 (default 60 for up to 64 players, then 30)",
   set_snapshot_rate},
  {network, toggle, "upnp", "", "Ask the home router to open the port, and close it on exit",
   [](Into s, Given g) { s.upnp = toggle_from(g); }},
  {network, text, "hub", "HOST[:PORT]", "Register with this hub, through which anyone with the code can join", set_hub},
  {network, secret, "hub-token", "TEXT", "What a closed hub asks of its servers",
   [](Into s, Given g) { s.hub_token = token_from(g); }},
  {network, text, "hub-token-file", "FILE", "Read that token from a file",
   [](Into s, Given g) { s.hub_token = token_from(contents_from(g)); }},
  {network, toggle, "public", "", "Be in the hub's list",
   [](Into s, Given g) { s.listed = toggle_from(g); }},

  {running, text, "data-dir", "DIR", "Key, admin token, bans, saves and maps (default ~/.local/share/gridfire/server)",
   set_data_dir},
  {running, toggle, "watch", "", "Load the map again whenever it is saved",
   [](Into s, Given g) { s.watch = toggle_from(g); }},
  {running, text, "record", "FILE_OR_FOLDER", "Write a replay to a new file, or into a folder",
   [](Into s, Given g) { s.record = path_from(g); }},
  {running, number, "record-limit", "MIB", "The most space that replays take (default 1024)",
   [](Into s, Given g) { s.record_limit = whole_number(g.text, 1, 1 << 20) << 20; }},
  {running, text, "log-format", "FORMAT", "text or json (default text)",
   [](Into s, Given g) { s.log_format = choice_from<LogFormat>(g, log_format_names); }},
  {running, number, "metrics-port", "N", "Serve Prometheus' /metrics on this TCP port",
   [](Into s, Given g) { s.metrics_port = port_from(g); }},
  {running, text, "metrics-bind", "ADDRESS", "Where to serve metrics (default 127.0.0.1)",
   [](Into s, Given g) { s.metrics_bind = address_from(g, 0); }},
  {running, number, "agones-linger", "SECONDS", "Under Agones, stop this long after the last player (default 10)",
   [](Into s, Given g) { s.agones_linger = seconds_from(g); }},
};
// clang-format on

}  // namespace declared
}  // namespace

std::span<const Setting> all_settings() {
  static const std::vector<Setting> all = [] {
    std::vector<Setting> table = declared::settings;
    for (const LiveSetting& live : live_settings()) {
      if (live.help.empty()) continue;
      table.push_back({live.topic, live.kind, std::string(live.name), std::string(live.placeholder),
                       std::string(live.help),
                       [&live](Into settings, Given given) { live.apply(settings.host, given.text); }});
    }
    return table;
  }();
  return all;
}

std::vector<std::string> settings_that_need_restart(const NamedValues& before, const NamedValues& after) {
  std::vector<std::string> names;
  for (const Setting& setting : declared::settings) {
    const auto value = [&](const NamedValues& account) {
      const std::string entry = value_in(account, setting.name);
      return entry.substr(0, entry.rfind(" ("));
    };
    const bool taken = setting.name == "mode" || setting.name == "map" || setting.name == "rotation" ||
                       setting.name == "password-file";
    if (!taken && value(before) != value(after)) names.push_back(setting.name);
  }
  return names;
}

std::filesystem::path ServerSettings::data_path() const {
  return data_dir.empty() ? data_folder() / "server" : data_dir;
}

}  // namespace gridfire
