// A server, against a player or a moderator who sends any command by chat or by menu. Nothing that the role may not
// change does change.

#include <fmt/core.h>

#include "server/host/commands/command_words.hpp"
#include "server/host/commands/table.hpp"
#include "tests/fuzz/fuzzing.hpp"
#include "tests/support/arena/arena.hpp"
#include "tests/support/arena/rogue.hpp"

namespace gridfire {
namespace {

template <class Item>
const Item& one_of(FuzzedDataProvider& input, std::span<const Item> items) {
  return items[input.ConsumeIntegralInRange<std::size_t>(0, items.size() - 1)];
}

std::vector<std::string> some_words(FuzzedDataProvider& input, const Identity& admin) {
  std::vector<std::string> words{std::string(one_of(input, command_table()).name)};
  if (input.ConsumeIntegralInRange(0, 7) == 0) words[0] = input.ConsumeRandomLengthString(12);
  for (int count = input.ConsumeIntegralInRange(0, 4); count > 0; --count) {
    const std::array<std::string, 4> choices{
        input.PickValueInArray({"Rogue", "Boss", "Peer", "#1", "#2", "#3", "#4", "127.0.0.1", "0.0.0.0/0", "10m",
                                "forever", "red", "on", "off", "hard", "2", "first", "tdm", "none"}),
        std::string(one_of(input, live_settings()).name), subject_text(admin), input.ConsumeRandomLengthString(20)};
    words.push_back(one_of<std::string>(input, choices));
  }
  return words;
}

/// Describes all that is above `role`.
std::vector<std::string> state_above(Role role, Arena& arena) {
  std::vector<std::string> state;
  const auto add = [&](const char* command, const auto& counts) {
    std::ranges::copy_if(arena.command(command).lines, std::back_inserter(state), counts);
  };
  const auto all = [](const std::string& /*line*/) { return true; };
  add("moderators", all);
  add("settings", [&](const std::string& line) { return live_setting(line.substr(0, line.find(' ')))->role > role; });
  const CommandResult players = arena.command("players");
  for (const std::string& line : std::span(players.lines).subspan(1)) {
    if (line.starts_with("#1 ") || line.starts_with("#2 "))
      state.push_back(line.substr(0, line.find(':')) + (line.ends_with("muted") ? " muted" : ""));
  }
  if (role > Role::player) return state;
  state.push_back(players.lines.front());
  state.push_back(json_of(arena.command("held")));
  for (const Guest& guest : arena.guests) {
    state.push_back(
        fmt::format("{} {}", guest.session->hud_state().match_state.paused, arena.player(guest).team.number));
  }
  return state;
}

void play_roles(FuzzedDataProvider& input) {
  static const auto map = open_map({12, 10});
  HostSettings settings = quiet_settings();
  settings.match.player_slots = 4;
  settings.rotation[0].mode = ModeKind::tdm;
  Arena arena(map, settings);
  const Guest& boss = arena.join({.session = {.name = "Boss", .admin_token = "the token"}});
  const Guest& peer = arena.join({.session = {.name = "Peer"}});
  arena.command("promote Peer");
  Rogue rogue(arena);
  rogue.join();
  const Role role = input.ConsumeBool() ? Role::moderator : Role::player;
  if (role == Role::moderator) arena.command("promote Rogue");
  const std::vector<std::string> before = state_above(role, arena);
  const std::size_t rules_before = arena.saved_rules.size();
  const Identity boss_key = identity_on(*boss.session->server_key(), *boss.settings.session.identity);
  const Identity peer_key = identity_on(*peer.session->server_key(), *peer.settings.session.identity);

  for (int step = 0; step < 8 && input.remaining_bytes() > 0; ++step) {
    const std::vector<std::string> words = some_words(input, input.ConsumeBool() ? boss_key : peer_key);
    rogue.say(input.ConsumeBool() ? ClientMessage(RunCommand{pack_words(words)}) : Say{"/" + join_words(words)});
    rogue.tick();
  }
  arena.run(200ms);

  require(state_above(role, arena) == before);
  require(boss.session->stage() != Stage::ended && peer.session->stage() != Stage::ended);
  for (const AccessRule& rule : std::span(arena.saved_rules).subspan(rules_before)) {
    require(role == Role::moderator && rule.kind != RuleKind::moderator && rule.kind != RuleKind::allow);
    require(std::holds_alternative<Identity>(rule.subject) && rule.subject != Subject(boss_key) &&
            rule.subject != Subject(peer_key));
  }
  for (const std::string& line : arena.log) require(line == clean_text(line, line.size()));
}

}  // namespace
}  // namespace gridfire

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  FuzzedDataProvider input(data, size);
  gridfire::play_roles(input);
  return 0;
}
