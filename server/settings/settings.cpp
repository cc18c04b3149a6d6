#include "server/settings/settings.hpp"

#include <fmt/format.h>

#include <cmath>
#include <sstream>

#include "common/core/error.hpp"
#include "common/core/number_in.hpp"
#include "common/io/files.hpp"

namespace gridfire {
namespace {

using Given = const GivenValue&;
using Into = ServerSettings&;

constexpr std::int64_t longest_seconds = std::int64_t{7} * 24 * 3600;
constexpr std::size_t max_password_bytes = 128;
constexpr std::size_t max_rotation = 256;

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
  settings.seed = number_in<std::uint64_t>(without_margins(given.text));
  if (!settings.seed) throw Error("'{}' is not a whole number from 0 to {}", given.text, UINT64_MAX);
}

void set_damage_scale(Into settings, Given given) {
  const std::optional<double> scale = number_in<double>(without_margins(given.text));
  if (!scale || std::isnan(*scale) || *scale < 0 || *scale > 100) {
    throw Error("'{}' is not a number from 0 to 100, such as 0.5", given.text);
  }
  settings.host.match.damage_scale = Fixed{static_cast<std::int32_t>(std::lround(*scale * Fixed::one))};
}

void set_rotation(Into settings, Given given) {
  settings.rotation.clear();
  std::istringstream list(given.text);
  for (std::string entry; std::getline(list, entry, ',');) {
    entry = without_margins(entry);
    if (entry.empty()) continue;
    const std::size_t colon = std::min(entry.find(':'), entry.size());
    const auto mode = named<ModeKind>(mode_names, folded(entry.substr(0, colon)));
    if (mode) entry = without_margins(entry.erase(0, colon + 1));
    settings.rotation.emplace_back(mode, map_from({entry, given.folder}));
  }
  if (settings.rotation.size() > max_rotation) throw Error("it may have {} entries at most", max_rotation);
}

void set_name(Into settings, Given given) {
  expect_utf8(given.text);
  settings.host.name = clean_text(given.text, given.text.size());
  constexpr std::size_t limit = decltype(ServerStatus::name)::limit;
  if (settings.host.name.empty() || settings.host.name.size() > limit) throw Error("it needs 1 to {} bytes", limit);
}

void set_password(Into settings, Given given) {
  expect_utf8(given.text);
  if (given.text.size() > max_password_bytes) throw Error("a password has {} bytes at most", max_password_bytes);
  const auto is_control = [](unsigned char byte) { return byte < ' '; };
  if (std::ranges::any_of(given.text, is_control)) throw Error("a password is one line of plain text");
  settings.host.password = given.text;
}

void set_password_file(Into settings, Given given) {
  const GivenValue password = contents_from(given);
  blaming(given.text, [&] { set_password(settings, password); });
  if (settings.host.password.empty()) throw Error("{} is empty, which would leave the server open", given.text);
}

void set_hub(Into settings, Given given) {
  settings.hub = without_margins(given.text).empty() ? std::nullopt : std::optional(Invite::parse(given.text));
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
  {game, text, "mode", "MODE", "campaign, horde, dm, tdm or ctf (default dm)",
   [](Into s, Given g) { s.mode = choice_from<ModeKind>(g, mode_names); }},
  {game, text, "map", "NAME_OR_FILE", "A shipped map, one in the data folder's maps/, a file, or generated:WxH",
   [](Into s, Given g) { s.map = map_from(g); }},
  {game, list, "rotation", "LIST", "What to play in turn: MODE, MAP or MODE:MAP, with commas between", set_rotation},
  {game, text, "rules", "FILE", "Weapons and enemies, as TOML",
   [](Into s, Given g) { s.rules_file = path_from(g); }},
  {game, number, "max-players", "N", "Up to 4096 (default 32)",
   [](Into s, Given g) { s.host.match.player_slots = count_from(g, 1, max_players); }},
  {game, number, "bots", "N", "Bots fill the match up to N players (default 6)",
   [](Into s, Given g) { s.host.bots = count_from(g, 0, max_players); }},
  {game, text, "bot-skill", "LEVEL", "easy, normal or hard (default easy)",
   [](Into s, Given g) { s.host.bot_skill = choice_from<Level>(g, level_names); }},
  {game, text, "difficulty", "LEVEL", "Of enemies: easy, normal or hard (default normal)",
   [](Into s, Given g) { s.host.match.difficulty = choice_from<Level>(g, level_names); }},
  {game, number, "enemies", "N", "Keep N enemies alive, in any mode",
   [](Into s, Given g) { s.host.match.enemies = count_from(g, 0, 50'000); }},
  {game, number, "score-limit", "N", "Ends a match; 0 is none (default: the mode's own)",
   [](Into s, Given g) { s.host.match.score_limit = count_from(g, 0, 1'000'000); }},
  {game, number, "time-limit", "SECONDS", "Ends a match; 0 is none (default: the mode's own)",
   [](Into s, Given g) { s.host.match.time_limit = seconds_from(g); }},
  {game, number, "damage-scale", "X", "Multiplies all damage; 0 makes hits harmless", set_damage_scale},
  {game, toggle, "friendly-fire", "", "Let players hurt their own side",
   [](Into s, Given g) { s.host.match.friendly_fire = toggle_from(g); }},
  {game, number, "seed", "N", "Of the match's random numbers and of generated maps", set_seed},

  {players, text, "name", "TEXT", "What the server is called in lists", set_name},
  {players, secret, "password", "TEXT", "What players need to join", set_password},
  {players, text, "password-file", "FILE", "Read the password from a file", set_password_file},
  {players, toggle, "no-chat", "", "Turn chat off",
   [](Into s, Given g) { s.host.chat = !toggle_from(g); }},
  {players, toggle, "no-votes", "", "Follow the rotation without a vote",
   [](Into s, Given g) { s.host.votes = !toggle_from(g); }},
  {players, number, "idle-limit", "SECONDS", "Then an idle player becomes a spectator; 0 is never (default 180)",
   [](Into s, Given g) { s.host.idle_limit = seconds_from(g); }},
  {players, toggle, "wait-for-ready", "", "Start when everyone has said that they are ready",
   [](Into s, Given g) { s.host.match.wait_for_ready = toggle_from(g); }},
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

std::span<const Setting> all_settings() { return declared::settings; }

std::filesystem::path ServerSettings::data_path() const {
  return data_dir.empty() ? data_folder() / "server" : data_dir;
}

}  // namespace gridfire
