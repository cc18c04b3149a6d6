#include "server/host/commands.hpp"

#include <fmt/format.h>

#include "common/core/error.hpp"
#include "common/core/number_in.hpp"

namespace gridfire {
namespace {

using Lines = std::vector<std::string>;

constexpr std::size_t most_waiting_commands = 256;

/// One use of a command.
struct Call {
  Room& room;
  BanList& bans;
  const HostServices& services;
  CommandWords words;  ///< These follow the command's name.
  const CommandReply& reply;
  Instant now;

  void answer(std::string line) const { reply({.lines = {std::move(line)}}); }
};

struct Command {
  std::string_view name;
  std::string_view arguments;  ///< It is empty if it takes none.
  std::string_view purpose;
  /// Replies once, now or later, or throws `Error`.
  void (*run)(const Call&);
};

void list_players(const Call& call) {
  const Roster& roster = call.room.roster();
  const LiveMatch& live = call.room.live();
  Lines lines{fmt::format("{} of {} players and {} bots, in {} on {}", roster.people(),
                          call.room.settings().match.player_slots, roster.bots(), name_of(live.mode()),
                          live.map()->name)};
  for (const Seat& seat : roster) {
    if (!seat.client) continue;
    lines.push_back(fmt::format("#{} {}: {}, {} ms, score {}{}{}{}", seat.number, seat.name.str(),
                                seat.origin.to_string(), seat.client->connection->rtt() / 1ms,
                                live.world().player(seat.id).score, seat.watches() ? ", watching" : "",
                                seat.mute != Mute::none ? ", muted" : "", seat.role == Role::admin ? ", admin" : ""));
  }
  call.reply({.lines = lines});
}

void say(const Call& call) {
  call.room.feed().announce(join_words(call.words));
  call.reply({});
}

void kick(const Call& call) {
  Seat& seat = read_person(call.room.roster(), call.words);
  const std::string who = describe(seat);
  call.room.expel(seat, {DisconnectReason::kicked});
  call.answer(who + " was kicked.");
}

void mute(const Call& call) {
  Seat& seat = read_person(call.room.roster(), call.words);
  seat.mute = Mute::by_identity;
  call.answer(
      fmt::format("{} is muted, and so is anyone new from {}.", describe(seat), seat.origin.prefix().ip_string()));
}

void unmute(const Call& call) {
  Seat& seat = read_person(call.room.roster(), call.words);
  seat.mute = Mute::none;
  call.answer(describe(seat) + " may chat.");
}

void toggle_pause(const Call& call) {
  call.room.set_paused(!call.room.paused());
  call.answer(call.room.paused() ? "Paused. The same command resumes." : "Resumed.");
}

void start(const Call& call) {
  call.room.start_now();
  call.answer("Started.");
}

std::string now_playing(const LiveMatch& live) {
  return fmt::format("Playing {} on {}.", name_of(live.mode()), live.map()->name);
}

void restart(const Call& call) {
  call.room.cycle().restart();
  call.answer(now_playing(call.room.live()));
}

void change_match(const Call& call, const MatchChoice& choice) {
  call.room.cycle().change(choice, [&live = call.room.live(), reply = call.reply](const auto& error) {
    reply({.ok = !error, .lines = {error ? *error : now_playing(live)}});
  });
}

void change_map(const Call& call) { change_match(call, {join_words(call.words), call.room.live().mode()}); }

void change_mode(const Call& call) {
  const std::string name = join_words(call.words);
  const std::optional<ModeKind> mode = named<ModeKind>(mode_names, folded(name));
  if (!mode) throw Error("There is no mode \"{}\". The modes are {}.", name, fmt::join(mode_names, ", "));
  change_match(call, call.room.cycle().choice_for(*mode));
}

void set_bots(const Call& call) {
  const std::string number = join_words(call.words);
  const std::optional<std::size_t> count = number_in<std::size_t>(number);
  const std::size_t seats = call.room.roster().size();
  if (!count || *count > seats) throw Error("\"{}\" is not a number from 0 to {}.", number, seats);
  call.room.set_bots(static_cast<int>(*count), call.now);
  call.answer(fmt::format("Bots fill the match to {} players.", *count));
}

void list_commands(const Call& call);

constexpr auto command_table = std::to_array<Command>({
    {"players", "", "lists who is here; a PLAYER is a name, or a number from this list, such as #3", list_players},
    {"say", "TEXT", "speaks to everyone", say},
    {"kick", "PLAYER", "removes a player", kick},
    {"ban", "PLAYER_OR_ADDRESS [DURATION [REASON]]", "keeps an address out, for 10m, 2h, 7d or forever",
     [](const Call& call) { add_ban(call.room, call.bans, call.services, call.words, call.reply); }},
    {"unban", "NAME_OR_ADDRESS", "lifts a ban",
     [](const Call& call) { lift_ban(call.bans, call.services, call.words, call.reply); }},
    {"bans", "", "lists the bans", [](const Call& call) { call.reply({.lines = list_bans(call.bans)}); }},
    {"mute", "PLAYER", "stops a player's chat, and that of anyone new from its address", mute},
    {"unmute", "PLAYER", "allows it again", unmute},
    {"pause", "", "stops or resumes the match", toggle_pause},
    {"start", "", "begins without waiting for everyone to be ready", start},
    {"restart", "", "plays this match again", restart},
    {"map", "NAME", "changes the map", change_map},
    {"mode", "MODE", "changes the mode", change_mode},
    {"bots", "N", "fills the match to N players", set_bots},
    {"help", "", "lists the commands", list_commands},
});

std::string usage_of(const Command& command) {
  return fmt::format("{}{}{}", command.name, command.arguments.empty() ? "" : " ", command.arguments);
}

void list_commands(const Call& call) {
  Lines lines;
  for (const Command& command : command_table)
    lines.push_back(fmt::format("{}: {}", usage_of(command), command.purpose));
  call.reply({.lines = lines});
}

const Command& command_named(std::string_view word) {
  const std::string name = folded(word);
  const auto* const command = std::ranges::find(command_table, name, &Command::name);
  if (command != command_table.end()) return *command;
  Lines names;
  for (const Command& known : command_table) names.emplace_back(known.name);
  throw Error("There is no command \"{}\". Did you mean {}? The command help lists them.", name,
              nearest_word(name, names));
}

}  // namespace

void AdminCommands::run(std::vector<std::string> words, CommandReply reply, Instant now) {
  // A script may give a whole command as one word.
  if (words.size() == 1) words = split_words(std::string(words.front()));
  if (words.empty()) words.emplace_back("help");
  CommandReply clean_reply = [reply = std::move(reply)](CommandResult result) {
    for (std::string& line : result.lines) line = clean_text(line, max_log_text_bytes);
    reply(result);
  };
  if (waiting_.size() == most_waiting_commands) {
    return clean_reply({false, {"Too many commands are waiting for a map to load. Try again in a moment."}});
  }
  waiting_.push_back({std::move(words), std::move(clean_reply)});
  run_waiting(now);
}

void AdminCommands::run_waiting(Instant now) {
  while (!room_.cycle().loading() && !waiting_.empty()) {
    const Queued next = std::move(waiting_.front());
    waiting_.pop_front();
    execute(next.words, next.reply, now);
  }
}

void AdminCommands::execute(CommandWords words, const CommandReply& reply, Instant now) {
  try {
    const std::string line = join_words(words);
    if (reveals_secret_(line)) throw Error("That was not run, because it holds the admin token.");
    const Command& command = command_named(words.front());
    const CommandWords arguments = words.subspan(1);
    if (command.arguments.empty() != folded(join_words(arguments)).empty()) {
      throw Error("Write it as: {}", usage_of(command));
    }
    services_.log(Severity::info, "admin", line);
    command.run({room_, bans_, services_, arguments, reply, now});
  } catch (const Error& error) {
    reply({.ok = false, .lines = {error.what()}});
  }
}

}  // namespace gridfire
