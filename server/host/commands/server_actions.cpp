#include <fmt/ranges.h>

#include "common/core/error.hpp"
#include "server/host/commands/actions.hpp"

namespace gridfire::action {
namespace {

CommandResult now_playing(const LiveMatch& live) {
  return {.lines = {fmt::format("Playing {} on {}.", name_of(live.mode()), live.map()->name)},
          .fields = {{"mode", std::string(name_of(live.mode()))}, {"map", live.map()->name}}};
}

/// A moderator may not have the server open a file, because the error could quote from it.
void expect_offered(const Call& call, const std::string& name) {
  const bool path = name.find_first_of("/\\~$") != std::string::npos;
  if (path && call.role != Role::admin) throw Error("Only an admin can name a file. Give the name of a map.");
}

/// For the same reason, only admins and the log learn why a map did not load.
CommandReply hiding_map_trouble(const Call& call) {
  if (call.role == Role::admin) return call.reply;
  return [reply = call.reply, log = call.services.log](const CommandResult& result) {
    if (result.ok) return reply(result);
    log(Severity::warning, "map", join_words(result.lines));
    reply({.ok = false, .lines = {"There is no such map, or it does not load. The server's log says which."}});
  };
}

void change_match(const Call& call, const MatchChoice& choice) {
  call.room.cycle().change(choice, [&live = call.room.live(), reply = hiding_map_trouble(call)](const auto& error) {
    reply(error ? CommandResult{.ok = false, .lines = {*error}} : now_playing(live));
  });
}

void change_setting(const Call& call, const std::string& name, const std::string& value) {
  const LiveSetting* setting = live_setting(name);
  if (setting == nullptr) {
    std::vector<std::string> names;
    for (const LiveSetting& known : live_settings()) names.emplace_back(known.name);
    const std::optional<std::string> meant = near_word(name, names);
    throw Error(
        "There is no setting \"{}\" that can change while the server runs.{} The command settings lists those that "
        "can.",
        name, meant ? fmt::format(" Did you mean {}?", *meant) : "");
  }
  if (call.role < setting->role) throw Error("Only an admin can set {}.", name);
  if (name == "rotation") expect_offered(call, value);
  const bool cleared = setting->placeholder == "TEXT" && name != "name" && folded(value) == "none";
  call.settings.set(*setting, cleared ? "" : value, hiding_map_trouble(call));
}

void set_paused(const Call& call, bool paused) {
  call.room.set_paused(paused);
  call.answer(paused ? "Paused. The command resume goes on." : "Resumed.", {{"paused", paused}});
}

}  // namespace

void start(const Call& call) {
  call.room.start_now();
  call.answer("Started.");
}

void pause(const Call& call) { set_paused(call, true); }
void resume(const Call& call) { set_paused(call, false); }

void skip(const Call& call) {
  call.room.skip();
  call.answer("Skipped.");
}

void restart(const Call& call) {
  call.room.cycle().restart();
  call.reply(now_playing(call.room.live()));
}

void reset_points(const Call& call) {
  call.room.new_evening();
  call.answer("Everyone's points are back to zero.");
}

void map(const Call& call) {
  expect_offered(call, join_words(call.words));
  change_match(call, {join_words(call.words), call.room.live().mode()});
}

void mode(const Call& call) {
  const std::string name = join_words(call.words);
  const std::optional<ModeKind> kind = named<ModeKind>(mode_names, folded(name));
  if (!kind) throw Error("There is no mode \"{}\". The modes are {}.", name, fmt::join(mode_names, ", "));
  change_match(call, call.room.cycle().choice_for(*kind));
}

void bots(const Call& call) { change_setting(call, "bots", join_words(call.words)); }

void set(const Call& call) {
  if (call.words.size() < 2) throw Error("Write it as: set SETTING VALUE. The command settings lists them.");
  const std::string name = folded(call.words.front());
  Call rest = call;
  rest.words = call.words.subspan(1);
  if (name == "map") return map(rest);
  if (name == "mode") return mode(rest);
  change_setting(call, name, join_words(rest.words));
}

void settings(const Call& call) {
  const HostSettings present = call.settings.present();
  std::vector<LiveSetting> allowed;
  std::ranges::copy_if(live_settings(), std::back_inserter(allowed),
                       [&](const LiveSetting& setting) { return call.role >= setting.role; });
  CommandResult result;
  const Page page(call, allowed.size());
  for (const LiveSetting& setting : page.of(allowed)) {
    const std::string value = value_to_show(setting, present);
    result.lines.push_back(fmt::format("{} = {}", setting.name, value));
    result.lists["settings"].push_back({{"name", std::string(setting.name)}, {"value", value}});
  }
  page.add_footer(result.lines);
  call.reply(result);
}

void reload(const Call& call) { call.settings.reload(call.reply); }

void invite(const Call& call) {
  if (!call.services.invite) throw Error("This game has no network, so nobody can be invited to it.");
  Invite way = call.services.invite();
  const std::string password = call.settings.present().password;
  const bool logged = call.issuer.place == Issuer::Place::console;
  way.password = logged ? "" : password;
  CommandResult result{.lines = {"Link: " + way.link(), "Invite: " + way.to_string()},
                       .fields = {{"link", way.link()}, {"invite", way.to_string()}}};
  if (!way.code.empty()) {
    result.lines.push_back("Code: " + way.code);
    result.fields.emplace_back("code", way.code);
  }
  if (way.password != password)
    result.lines.emplace_back("The password is left out of the log. gridfire-server admin gives the whole link.");
  call.reply(result);
}

void stop(const Call& call) {
  if (!call.services.stop) throw Error("This server is part of the game, and stops when its host leaves.");
  call.answer("The server is stopping.");
  call.services.stop();
}

}  // namespace gridfire::action
