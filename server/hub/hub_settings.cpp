#include "server/hub/hub_settings.hpp"

#include "common/hub/hub_names.hpp"
#include "common/io/files.hpp"
#include "server/settings/setting_values.hpp"

namespace gridfire {
namespace {

using Given = const GivenValue&;
using Into = HubSettings&;
using enum SettingKind;
using enum SettingTopic;

constexpr int most_entries = 100'000;

// clang-format off
const std::vector<HubSetting> hub_settings{
  {players, secret, "token", "TEXT", "Close the hub to servers that lack this --hub-token",
   [](Into s, Given g) { s.hub.token = token_from(g); }},
  {players, text, "token-file", "FILE", "Read the token from a file",
   [](Into s, Given g) { s.hub.token = token_from(contents_from(g)); }},
  {players, number, "max-servers", "N", "The most servers (default 20000)",
   [](Into s, Given g) { s.hub.max_servers = count_from(g, 1, most_entries); }},
  {players, number, "servers-per-network", "N", "The most from one IPv4 address or IPv6 /48 (default 64)",
   [](Into s, Given g) { s.hub.servers_per_network = count_from(g, 1, most_entries); }},
  {players, number, "max-listed", "N", "The most servers in the list; 0 keeps no list (default 1000)",
   [](Into s, Given g) { s.hub.max_listed = count_from(g, 0, 10'000); }},
  {players, number, "listed-per-network", "N", "The most of those from one network (default 8)",
   [](Into s, Given g) { s.hub.listed_per_network = count_from(g, 1, 10'000); }},
  {players, number, "max-relayed", "N", "The most guests on the relay; 0 only introduces (default 4096)",
   [](Into s, Given g) { s.hub.max_guests = count_from(g, 0, most_entries); }},
  {players, number, "relayed-per-server", "N", "The most of those for one server (default 1024)",
   [](Into s, Given g) { s.hub.guests_per_server = count_from(g, 1, most_entries); }},
  {players, number, "relayed-per-network", "N", "The most of those from one network (default 256)",
   [](Into s, Given g) { s.hub.guests_per_network = count_from(g, 1, most_entries); }},
  {players, number, "relay-rate", "KIB", "The most to each guest in a second; a quarter may come back (default 256)",
   [](Into s, Given g) { s.hub.relay_rate = count_from(g, 64, 1 << 14) << 10; }},

  {network, text, "bind", "ADDRESS", "Where to listen (default: everywhere, IPv4 and IPv6)",
   [](Into s, Given g) { s.bind = address_from(g, s.bind.port); }},
  {network, number, "port", "N", "The UDP port; 0 takes any free one (default 7450)",
   [](Into s, Given g) { s.bind.port = port_from(g); }},
  {network, number, "web-port", "N", "The TCP port of the page and the list (default: the UDP port's number)",
   [](Into s, Given g) { s.web_port = port_from(g); }},
  {network, toggle, "no-web", "", "Open no TCP port",
   [](Into s, Given g) { s.web = !toggle_from(g); }},
  {network, text, "public-address", "HOST[:PORT]", "Where browsers find the relay, if not where servers dial it",
   [](Into s, Given g) { s.public_address = hub_named(g.text); }},
  {network, text, "proxy", "ADDRESS", "The HTTPS proxy whose X-Forwarded-For is believed (default: this machine)",
   [](Into s, Given g) { s.proxy = address_from(g, 0); }},

  {running, text, "data-dir", "DIR", "The secret that codes follow from (default ~/.local/share/gridfire/hub)",
   [](Into s, Given g) { s.data_dir = path_from(g); }},
  {running, text, "log-format", "FORMAT", "text or json (default text)",
   [](Into s, Given g) { s.log_format = choice_from<LogFormat>(g, log_format_names); }},
  {running, number, "metrics-port", "N", "Serve Prometheus' /metrics on this TCP port",
   [](Into s, Given g) { s.metrics_port = port_from(g); }},
  {running, text, "metrics-bind", "ADDRESS", "Where to serve metrics (default 127.0.0.1)",
   [](Into s, Given g) { s.metrics_bind = address_from(g, 0); }},
};
// clang-format on

}  // namespace

std::span<const HubSetting> all_hub_settings() { return hub_settings; }

std::filesystem::path HubSettings::data_path() const { return data_dir.empty() ? data_folder() / "hub" : data_dir; }

}  // namespace gridfire
