// The admin's commands: one table for the console, the admin program and the chat.

#include <fmt/format.h>

#include "common/core/error.hpp"
#include "common/core/number_in.hpp"
#include "server/host/host_state.hpp"

namespace gridfire {
namespace {

using Lines = std::vector<std::string>;

constexpr std::size_t most_held_commands = 256;

/// A command that cannot be carried out throws `Error`.
struct Command {
  std::string_view name;
  std::string_view argument;  ///< Empty if it takes none.
  std::string_view purpose;
  Lines (*run)(HostState&, std::string_view argument) = nullptr;
  /// In place of `run`, for one that loads a map, and is answered when the match has begun.
  MatchChoice (*choose)(const HostState&, std::string_view argument) = nullptr;
};

Lines list_players(HostState& host, std::string_view /*argument*/) {
  Lines lines{fmt::format("{} of {} players and {} bots, in {} on {}", host.people, host.settings.match.player_slots,
                          host.bots_seated, name_of(host.round.choice.mode), host.round.map->name)};
  for (const Seat& seat : host.seats) {
    if (!seat.client) continue;
    lines.push_back(fmt::format("{}: {}, {} ms, score {}{}{}{}", seat.name.str(), seat.address.to_string(),
                                seat.client->connection->rtt() / 1ms, host.world().players[index_of(seat.id)].score,
                                seat.spectator ? ", watching" : "", seat.mute != Mute::none ? ", muted" : "",
                                seat.client->admin ? ", admin" : ""));
  }
  return lines;
}

Lines say_to_all(HostState& host, std::string_view text) {
  announce(host, text);
  return {};
}

Lines kick(HostState& host, std::string_view name) {
  Seat& seat = person_named(host, name);
  const std::string news = fmt::format("{} was kicked.", seat.name.str());
  expel(host, seat, {DisconnectReason::kicked});
  return {news};
}

Lines toggle_pause(HostState& host, std::string_view /*argument*/) {
  host.match_state.paused = !host.match_state.paused;
  return {host.match_state.paused ? "Paused. The same command resumes." : "Resumed."};
}

Lines start_now(HostState& host, std::string_view /*argument*/) {
  if (host.round.match->status().phase != Phase::waiting) throw Error("The match has already started.");
  host.order(Begin{});
  // Beginning clears the field, which nobody can be shown before the next tick.
  host.match_state.paused = false;
  return {"Started."};
}

Lines restart(HostState& host, std::string_view /*argument*/) {
  restart_round(host);
  return {now_playing(host)};
}

MatchChoice on_map(const HostState& host, std::string_view name) { return {std::string(name), host.round.choice.mode}; }

MatchChoice in_mode(const HostState& host, std::string_view name) {
  const std::optional<ModeKind> mode = named<ModeKind>(mode_names, folded(name));
  if (!mode) throw Error("There is no mode \"{}\". The modes are {}.", name, fmt::join(mode_names, ", "));
  // A map of the host's own stays; a shipped one gives way to one that was made for the mode.
  const std::vector<std::string> shipped = host.services.maps_for(host.round.choice.mode, host.people);
  const bool keep =
      host.round.choice.mode != ModeKind::campaign && std::ranges::find(shipped, host.round.map->name) == shipped.end();
  return {keep ? host.round.map->name : "", *mode};
}

Lines set_bots(HostState& host, std::string_view number) {
  const std::optional<std::size_t> count = number_in<std::size_t>(number);
  if (!count || *count > host.seats.size()) {
    throw Error("\"{}\" is not a number from 0 to {}.", number, host.seats.size());
  }
  host.settings.bots = static_cast<int>(*count);
  balance_bots(host);
  return {fmt::format("Bots fill the match to {} players.", *count)};
}

Lines list_commands(HostState& host, std::string_view argument);

constexpr std::array<Command, 15> commands{{
    {"players", "", "lists who is here", list_players},
    {"say", "TEXT", "speaks to everyone", say_to_all},
    {"kick", "NAME", "removes a player", kick},
    {"ban", "NAME_OR_ADDRESS [DURATION]", "keeps an address out, for good or for 10m, 2h or 7d", ban},
    {"unban", "ADDRESS", "lifts a ban", unban},
    {"bans", "", "lists the bans", [](HostState& host, std::string_view) { return list_bans(host); }},
    {"mute", "NAME", "stops a player's chat, and that of anyone new from its address", mute},
    {"unmute", "NAME", "allows it again", unmute},
    {"pause", "", "stops or resumes the match", toggle_pause},
    {"start", "", "begins without waiting for everyone to be ready", start_now},
    {"restart", "", "plays this match again", restart},
    {"map", "NAME", "changes the map", nullptr, on_map},
    {"mode", "MODE", "changes the mode", nullptr, in_mode},
    {"bots", "N", "fills the match to N players", set_bots},
    {"help", "", "lists the commands", list_commands},
}};

std::string usage_of(const Command& command) {
  return fmt::format("{}{}{}", command.name, command.argument.empty() ? "" : " ", command.argument);
}

Lines list_commands(HostState& /*host*/, std::string_view /*argument*/) {
  Lines lines;
  for (const Command& command : commands) lines.push_back(fmt::format("{}: {}", usage_of(command), command.purpose));
  return lines;
}

void execute(HostState& host, std::string_view line, const CommandReply& reply) {
  const std::string clean = clean_text(line, 512);
  const std::size_t space = std::min(clean.find(' '), clean.size());
  const std::string name = folded(clean.substr(0, space));
  const std::string argument = clean.substr(std::min(space + 1, clean.size()));
  try {
    const auto* const command = std::ranges::find(commands, name, &Command::name);
    if (command == commands.end()) {
      Lines names;
      for (const Command& known : commands) names.emplace_back(known.name);
      throw Error("There is no command \"{}\". Did you mean {}? The command help lists them.", name,
                  nearest_word(name, names));
    }
    if (command->argument.empty() != argument.empty()) throw Error("Write it as: {}", usage_of(*command));
    host.log(Severity::info, "admin", clean);
    if (command->choose != nullptr) return change_round(host, command->choose(host, argument), reply);
    reply({.lines = command->run(host, argument)});
  } catch (const Error& error) {
    reply({.ok = false, .lines = {error.what()}});
  }
}

}  // namespace

void run_command(HostState& host, std::string_view line, CommandReply reply) {
  if (!host.loading) return execute(host, line, reply);
  if (host.held_commands.size() == most_held_commands) {
    return reply({.ok = false, .lines = {"Too many commands are waiting for a map to load. Try again in a moment."}});
  }
  host.held_commands.push_back({std::string(line), std::move(reply)});
}

void run_held_commands(HostState& host) {
  for (; !host.loading && !host.held_commands.empty(); host.held_commands.pop_front()) {
    execute(host, host.held_commands.front().line, host.held_commands.front().reply);
  }
}

}  // namespace gridfire
