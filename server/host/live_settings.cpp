#include "server/host/live_settings.hpp"

#include <fmt/ranges.h>

#include <cmath>
#include <sstream>

#include "common/core/error.hpp"

namespace gridfire {
namespace live {
namespace {

using Into = HostSettings&;
using From = const HostSettings&;
using Text = std::string_view;

constexpr std::int64_t longest_seconds = std::int64_t{7} * 24 * 3600;
constexpr std::size_t max_password_bytes = 128;
constexpr std::size_t max_rotation = 256;

int count(Text text, int low, int high) { return static_cast<int>(whole_number(text, low, high)); }
std::chrono::seconds seconds(Text text) { return std::chrono::seconds(whole_number(text, 0, longest_seconds)); }
Level level(Text text) { return static_cast<Level>(choice_among(text, level_names)); }
bool is_default(Text text) { return folded(text) == "default"; }
std::optional<int> count_or_default(Text text, int high) {
  return is_default(text) ? std::nullopt : std::optional(count(text, 0, high));
}

std::string shown(bool on) { return on ? "on" : "off"; }
std::string shown(int number) { return std::to_string(number); }
std::string shown(Duration length) { return std::to_string(length / 1s); }
std::string shown(Ticks length) { return std::to_string(length / 1s); }
std::string shown(Level value) { return std::string(level_names[static_cast<std::size_t>(value)]); }
template <class Value>
std::string shown(const std::optional<Value>& value) {
  return value ? shown(*value) : "default";
}

std::string one_line(Text text, std::size_t least, std::size_t most) {
  expect_utf8(text);
  std::string line = clean_text(text, text.size());
  if (line.size() < least || line.size() > most) throw Error("it needs {} to {} bytes", least, most);
  return line;
}

void set_damage_scale(Into settings, Text text) {
  // The page's standard library has no from_chars for fractions.
  std::istringstream in{std::string(without_margins(text))};
  double scale = 0;
  if (!(in >> scale) || !in.eof() || std::isnan(scale) || scale < 0 || scale > 100) {
    throw Error("'{}' is not a number from 0 to 100, such as 0.5", text);
  }
  settings.match.damage_scale = Fixed{static_cast<std::int32_t>(std::lround(scale * Fixed::one))};
}

void set_password(Into settings, Text text) {
  expect_utf8(text);
  if (text.size() > max_password_bytes) throw Error("a password has {} bytes at most", max_password_bytes);
  const auto is_control = [](unsigned char byte) { return byte < ' '; };
  if (std::ranges::any_of(text, is_control)) throw Error("a password is one line of plain text");
  settings.password = text;
}

/// An entry without a mode takes that of the first entry of the list that it replaces.
void set_rotation(Into settings, Text text) {
  std::vector<MatchChoice> rotation;
  for (const auto& [mode, map] : read_rotation(text))
    rotation.push_back({map, mode.value_or(settings.rotation.front().mode)});
  if (rotation.empty()) throw Error("it needs at least one mode or map");
  settings.rotation = std::move(rotation);
}

std::string show_rotation(From settings) {
  std::vector<std::string> entries;
  entries.reserve(settings.rotation.size());
  for (const MatchChoice& choice : settings.rotation)
    entries.push_back(fmt::format("{}{}{}", name_of(choice.mode), choice.map.empty() ? "" : ":", choice.map));
  return fmt::to_string(fmt::join(entries, ","));
}

using enum SettingKind;
using enum SettingTopic;
using enum Role;
using enum LiveSetting::Counts;

// clang-format off
constexpr auto table = std::to_array<LiveSetting>({
  {game, list, moderator, from_next_match, "rotation", "LIST", "", set_rotation, show_rotation},
  {game, number, admin, at_once, "max-players", "N", "Up to 4096 (default 32)",
   [](Into s, Text t) { s.match.player_slots = count(t, 1, max_players); }, [](From s) { return shown(s.match.player_slots); }},
  {game, number, moderator, at_once, "bots", "N", "Bots fill the match up to N players (default 6)",
   [](Into s, Text t) { s.bots = count(t, 0, max_players); }, [](From s) { return shown(s.bots); }},
  {game, text, moderator, from_next_match, "bot-skill", "LEVEL", "easy, normal or hard (default easy)",
   [](Into s, Text t) { s.bot_skill = level(t); }, [](From s) { return shown(s.bot_skill); }},
  {game, text, moderator, from_next_match, "difficulty", "LEVEL", "Of enemies: easy, normal or hard (default normal)",
   [](Into s, Text t) { s.match.difficulty = level(t); }, [](From s) { return shown(s.match.difficulty); }},
  {game, number, moderator, from_next_match, "danger", "N", "Make enemies worse still, from 0 to 5 (default 0)",
   [](Into s, Text t) { s.match.danger = count(t, 0, max_danger); }, [](From s) { return shown(s.match.danger); }},
  {game, number, admin, from_next_match, "enemies", "N", "Keep N enemies alive, in any mode",
   [](Into s, Text t) { s.match.enemies = count(t, 0, 50'000); }, [](From s) { return shown(s.match.enemies); }},
  {game, number, moderator, from_next_match, "score-limit", "N", "Ends a match; 0 is none (default: the mode's own)",
   [](Into s, Text t) { s.match.score_limit = count_or_default(t, 1'000'000); }, [](From s) { return shown(s.match.score_limit); }},
  {game, number, moderator, from_next_match, "time-limit", "SECONDS", "Ends a match; 0 is none (default: the mode's own)",
   [](Into s, Text t) { s.match.time_limit = is_default(t) ? std::nullopt : std::optional<Ticks>(seconds(t)); },
   [](From s) { return shown(s.match.time_limit); }},
  {game, number, moderator, from_next_match, "damage-scale", "X", "Multiplies all damage; 0 makes hits harmless",
   set_damage_scale, [](From s) { return fmt::format("{:.4g}", static_cast<double>(s.match.damage_scale.raw) / Fixed::one); }},
  {game, toggle, moderator, from_next_match, "friendly-fire", "", "Let players hurt their own side",
   [](Into s, Text t) { s.match.friendly_fire = is_switched_on(t); }, [](From s) { return shown(s.match.friendly_fire); }},
  {game, number, moderator, from_next_match, "squad-size", "N", "Players in each squad of a royale, from 1 to 4 (default 1)",
   [](Into s, Text t) { s.match.squad_size = count(t, 1, max_squad_size); }, [](From s) { return shown(s.match.squad_size); }},
  {game, text, moderator, from_next_match, "mutator", "NAME", "none, one-hit-rifles, rockets-only, everything-bounces or monsters",
   [](Into s, Text t) { s.mutator = static_cast<Mutator>(choice_among(t, mutator_names)); },
   [](From s) { return std::string(mutator_names[static_cast<std::size_t>(s.mutator)]); }},

  {players, text, admin, at_once, "name", "TEXT", "What the server is called in lists",
   [](Into s, Text t) { s.name = one_line(t, 1, decltype(ServerStatus::name)::limit); }, [](From s) { return s.name; }},
  {players, text, admin, at_once, "motd", "TEXT", "The message of the day, which each player gets on joining",
   [](Into s, Text t) { s.motd = one_line(t, 0, ChatText::limit); }, [](From s) { return s.motd; }},
  {players, secret, admin, at_once, "password", "TEXT", "What players need to join", set_password, [](From s) { return s.password; }},
  {players, toggle, admin, at_once, "allow-list", "", "Let in only those whom an admin has allowed",
   [](Into s, Text t) { s.allow_list = is_switched_on(t); }, [](From s) { return shown(s.allow_list); }},
  {players, number, admin, at_once, "max-per-address", "N", "Players from one address; 0 is any number (default: that, or a quarter of the seats with --public)",
   [](Into s, Text t) { s.max_per_address = count_or_default(t, max_players); }, [](From s) { return shown(s.max_per_address); }},
  {players, toggle, admin, at_once, "no-chat", "", "Turn chat off, and show players under given names",
   [](Into s, Text t) { s.chat = !is_switched_on(t); }, [](From s) { return shown(!s.chat); }},
  {players, toggle, admin, at_once, "keep-names", "", "Show players' own names even while chat is off",
   [](Into s, Text t) { s.keep_names = is_switched_on(t); }, [](From s) { return shown(s.keep_names); }},
  {players, toggle, admin, at_once, "no-votes", "", "Hold no votes: for the next match, to skip or to kick",
   [](Into s, Text t) { s.votes = !is_switched_on(t); }, [](From s) { return shown(!s.votes); }},
  {players, number, admin, at_once, "idle-limit", "SECONDS", "Then an idle player becomes a spectator; 0 is never (default 180)",
   [](Into s, Text t) { s.idle_limit = seconds(t); }, [](From s) { return shown(s.idle_limit); }},
  {players, toggle, moderator, from_next_match, "wait-for-ready", "", "Start when everyone has said that they are ready",
   [](Into s, Text t) { s.match.wait_for_ready = is_switched_on(t); }, [](From s) { return shown(s.match.wait_for_ready); }},
  {players, number, moderator, at_once, "min-players", "N", "A match waits until N people are there to play it",
   [](Into s, Text t) { s.min_players = count(t, 0, max_players); }, [](From s) { return shown(s.min_players); }},
  {players, toggle, moderator, at_once, "hold-start", "", "A match waits for the command start",
   [](Into s, Text t) { s.hold_start = is_switched_on(t); }, [](From s) { return shown(s.hold_start); }},
  {running, toggle, admin, from_next_match, "recording", "", "",
   [](Into s, Text t) { s.recording = is_switched_on(t); }, [](From s) { return shown(s.recording); }},
});
// clang-format on

}  // namespace
}  // namespace live

std::span<const LiveSetting> live_settings() { return live::table; }

const LiveSetting* live_setting(std::string_view name) {
  const auto found = std::ranges::find(live::table, name, &LiveSetting::name);
  return found == live::table.end() ? nullptr : &*found;
}

LiveValues live_values(const HostSettings& settings) {
  LiveValues values;
  for (const LiveSetting& setting : live::table) values.emplace(setting.name, setting.show(settings));
  return values;
}

std::optional<std::string> mutator_warning(const HostSettings& settings) {
  if (!settings.own_rules || settings.mutator == Mutator::none) return std::nullopt;
  return "The mutator replaces the server's rules file in every mode but campaign. To get those rules back: set "
         "mutator none";
}

std::vector<std::pair<std::optional<ModeKind>, std::string>> read_rotation(std::string_view text) {
  std::vector<std::pair<std::optional<ModeKind>, std::string>> rotation;
  std::istringstream list{std::string(text)};
  for (std::string entry; std::getline(list, entry, ',');) {
    entry = without_margins(entry);
    if (entry.empty()) continue;
    const std::size_t colon = std::min(entry.find(':'), entry.size());
    const auto mode = named<ModeKind>(mode_names, folded(entry.substr(0, colon)));
    if (mode) entry = without_margins(entry.erase(0, colon + 1));
    rotation.emplace_back(mode, entry);
  }
  if (rotation.size() > live::max_rotation) throw Error("it may have {} entries at most", live::max_rotation);
  return rotation;
}

}  // namespace gridfire
