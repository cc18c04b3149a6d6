#include "server/host/reconfigurer.hpp"

#include <fmt/ranges.h>

#include "common/core/error.hpp"

namespace gridfire {
namespace {

std::string change_text(const LiveSetting& setting, const HostSettings& settings) {
  const std::optional<std::string> warning = setting.name == "mutator" ? mutator_warning(settings) : std::nullopt;
  return fmt::format("{} is {}{}.{}", setting.name, value_to_show(setting, settings),
                     setting.counts == LiveSetting::Counts::from_next_match ? ", from the next start of a match" : "",
                     warning ? " " + *warning : "");
}

/// Takes the live settings that differ from `before`. The rest stay as they are.
void take_changes(HostSettings& settings, const HostSettings& read, const LiveValues& before, int most_players) {
  for (const LiveSetting& setting : live_settings()) {
    const std::string value = setting.show(read);
    if (const auto old = before.find(setting.name); old != before.end() && old->second == value) continue;
    const bool too_many = setting.name == "max-players" && read.match.player_slots > most_players;
    if (setting.name == "rotation") {
      // A map's title may hold a comma, so the list is not read from its text.
      settings.rotation = read.rotation;
    } else if (!setting.help.empty() && !too_many) {
      setting.apply(settings, value);
    }
  }
  settings.bots = std::min(settings.bots, settings.match.player_slots);
}

}  // namespace

std::string value_to_show(const LiveSetting& setting, const HostSettings& settings) {
  const std::string value = setting.show(settings);
  return value.empty() ? "none" : setting.kind == SettingKind::secret ? "[hidden]" : value;
}

HostSettings Reconfigurer::present() const {
  HostSettings settings = settings_;
  static_cast<RoomSettings&>(settings) = room_.settings();
  return settings;
}

void Reconfigurer::prepare(std::function<Prepared()> read, Errand<Prepared>::Use use, const CommandReply& reply) {
  const auto work = [read = std::move(read), load_map = services_.load_map, before = present()] {
    Prepared next = read();
    for (MatchChoice& choice : next.settings.rotation) {
      if (choice.map.empty() || std::ranges::count(before.rotation, choice.map, &MatchChoice::map) > 0) continue;
      choice.map = blaming("rotation", [&] { return load_map(choice.map, "").name; });
    }
    if (!next.settings.password.empty() && next.settings.password != before.password)
      next.password_key = password_key(next.settings.password, KeyPair::from_secret(before.secret_key).public_key);
    return next;
  };
  errand_.start(work, std::move(use), [reply](std::string_view cause) {
    reply({.ok = false, .lines = {fmt::format("Nothing was changed: {}", cause)}});
  });
}

void Reconfigurer::apply(const Prepared& next) {
  if (next.settings.password != settings_.password) credentials_.set_password_key(next.password_key);
  settings_ = next.settings;
  room_.reconfigure(settings_, now_);
  for (Seat& seat : room_.roster()) room_.names().review(seat);
  services_.reconfigured(settings_);
}

void Reconfigurer::set(const LiveSetting& setting, std::string_view value, const CommandReply& reply) {
  HostSettings wanted = present();
  blaming(fmt::format("Nothing was changed: {}", setting.name), [&] {
    setting.apply(wanted, value);
    if (wanted.match.player_slots > most_players_)
      throw Error("the server was started with {} seats, and more need a restart", most_players_);
    if (setting.name == "bots") whole_number(value, 0, wanted.match.player_slots);
  });
  wanted.bots = std::min(wanted.bots, wanted.match.player_slots);
  const auto use = [this, &setting, reply](const Prepared& next) {
    apply(next);
    reply({.lines = {change_text(setting, settings_)},
           .fields = {{"setting", std::string(setting.name)}, {"value", value_to_show(setting, settings_)}}});
  };
  prepare([wanted] { return Prepared{{wanted}}; }, use, reply);
}

void Reconfigurer::reload(const CommandReply& reply) {
  if (!services_.reread_settings) throw Error("This server has no settings file. The command set changes one setting.");
  const auto read = [reread = services_.reread_settings, running = present(), before = last_read_,
                     most = most_players_] {
    const RereadSettings sources = reread();
    Prepared next{{running, sources.need_restart}, live_values(sources.settings)};
    if (sources.settings.match.player_slots > most) next.need_restart.emplace_back("max-players");
    take_changes(next.settings, sources.settings, before, most);
    return next;
  };
  const auto use = [this, reply](const Prepared& next) {
    const HostSettings before = present();
    std::vector<const LiveSetting*> changed;
    for (const LiveSetting& setting : live_settings()) {
      if (setting.show(before) != setting.show(next.settings)) changed.push_back(&setting);
    }
    apply(next);
    last_read_ = next.read;

    CommandResult result{
        .lines = {changed.empty() ? "Read the settings again; none has changed here." : "Read the settings again."}};
    for (const LiveSetting* setting : changed) result.lines.push_back(change_text(*setting, settings_));
    if (!next.need_restart.empty())
      result.lines.push_back(fmt::format("These count only after a restart: {}.", fmt::join(next.need_restart, ", ")));
    reply(result);
  };
  prepare(read, use, reply);
}

}  // namespace gridfire
