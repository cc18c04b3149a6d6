#include "server/host/commands/table.hpp"

#include "common/core/error.hpp"
#include "server/host/commands/actions.hpp"

namespace gridfire {
namespace {

void list_commands(const Call& call) {
  std::vector<Command> allowed;
  std::ranges::copy_if(command_table(), std::back_inserter(allowed),
                       [&](const Command& command) { return call.role >= command.role; });
  CommandResult result;
  const Page page(call, allowed.size());
  for (const Command& command : page.of(allowed)) {
    result.lines.push_back(fmt::format("{}: {}", command.usage(), command.purpose));
    result.lists["commands"].push_back({{"name", std::string(command.name)},
                                        {"arguments", std::string(command.arguments)},
                                        {"role", std::string(role_names[static_cast<std::size_t>(command.role)])}});
  }
  page.add_footer(result.lines);
  if (call.role == Role::player) result.lines.emplace_back("login TOKEN: makes you an admin");
  call.reply(result);
}

template <RuleKind Kind>
void list_of(const Call& call) {
  action::list_rules(call, Kind);
}

// clang-format off
constexpr auto all_commands = std::to_array<Command>({
  {"players", "[PAGE]", Role::player, "lists who is here; a PLAYER is a name, or a number from this list, such as #3", action::players},
  {"kick", "PLAYER", Role::moderator, "removes a player for a minute", action::kick},
  {"ban", "PLAYER_OR_ADDRESS [DURATION [REASON]]", Role::moderator, "keeps a player, an address or a range out, for 10m, 2h, 7d or forever", action::ban},
  {"mute", "PLAYER [DURATION [REASON]]", Role::moderator, "stops a player's chat", action::mute},
  {"held", "[PAGE]", Role::moderator, "lists who was held out", action::held},
  {"admit", "PLAYER", Role::moderator, "lets one of those in", action::admit},
  {"lock", "", Role::moderator, "lets in only those who have joined before", action::lock},
  {"unlock", "", Role::moderator, "lets new players in again", action::unlock},
  {"unban", "NAME_OR_ADDRESS", Role::moderator, "lifts a ban", action::unban},
  {"unmute", "PLAYER", Role::moderator, "lifts a mute", action::unmute},
  {"bans", "[PAGE]", Role::moderator, "lists the bans", list_of<RuleKind::ban>},
  {"mutes", "[PAGE]", Role::moderator, "lists the mutes", list_of<RuleKind::mute>},
  {"say", "TEXT", Role::moderator, "speaks to everyone", action::say},
  {"rename", "PLAYER NAME", Role::moderator, "gives a player a name", action::rename},
  {"team", "PLAYER TEAM", Role::moderator, "moves a player to blue or red", action::team},
  {"shuffle", "", Role::moderator, "deals the teams anew", action::shuffle},

  {"start", "", Role::moderator, "begins without waiting for anyone", action::start},
  {"pause", "", Role::moderator, "stops the match", action::pause},
  {"resume", "", Role::moderator, "lets it go on", action::resume},
  {"skip", "", Role::moderator, "goes on to the next match", action::skip},
  {"restart", "", Role::moderator, "plays this match again", action::restart},
  {"map", "NAME", Role::moderator, "changes the map", action::map},
  {"mode", "MODE", Role::moderator, "changes the mode", action::mode},
  {"bots", "N", Role::moderator, "fills the match to N players", action::bots},
  {"reset-points", "", Role::moderator, "begins the evening's points anew", action::reset_points},
  {"set", "SETTING VALUE", Role::moderator, "changes a setting", action::set},
  {"settings", "[PAGE]", Role::moderator, "lists the settings that set can change", action::settings},
  {"invite", "", Role::moderator, "gives the link to this server", action::invite},
  {"moderators", "[PAGE]", Role::moderator, "lists the moderators", list_of<RuleKind::moderator>},

  {"promote", "PLAYER", Role::admin, "makes a player a moderator", action::promote},
  {"demote", "PLAYER", Role::admin, "takes that back", action::demote},
  {"allow", "PLAYER_OR_ADDRESS [DURATION [REASON]]", Role::admin, "adds to the allow list", action::allow},
  {"disallow", "NAME_OR_ADDRESS", Role::admin, "takes from it", action::disallow},
  {"allowed", "[PAGE]", Role::admin, "shows it", list_of<RuleKind::allow>},
  {"reload", "", Role::admin, "reads the settings file again", action::reload},
  {"stop", "", Role::admin, "stops the server", action::stop},

  {"voteskip", "", Role::player, "votes to skip this match", action::vote_skip},
  {"votekick", "PLAYER", Role::player, "votes to remove a player for a minute", action::vote_kick},
  {"motd", "", Role::player, "shows the message of the day", action::motd},
  {"help", "[PAGE]", Role::player, "lists the commands", list_commands},
});
// clang-format on

}  // namespace

std::string Command::usage() const { return fmt::format("{}{}{}", name, arguments.empty() ? "" : " ", arguments); }

std::span<const Command> command_table() { return all_commands; }

const Command& command_named(std::string_view word, Role role) {
  const std::string name = folded(word);
  const auto command = std::ranges::find(all_commands, name, &Command::name);
  if (command != all_commands.end()) return *command;

  std::vector<std::string> names;
  for (const Command& known : all_commands) {
    if (role >= known.role) names.emplace_back(known.name);
  }
  std::optional<std::string> meant = near_word(name, names);
  if (role == Role::admin && (name == "quit" || name == "exit" || name == "shutdown")) meant = "stop";
  if (const LiveSetting* setting = live_setting(name); setting != nullptr && role >= setting->role)
    meant = fmt::format("set {} VALUE", name);
  throw Error("There is no command \"{}\".{} The command help lists them.", name,
              meant ? fmt::format(" Did you mean {}?", *meant) : "");
}

}  // namespace gridfire
