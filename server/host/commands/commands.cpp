#include "server/host/commands/commands.hpp"

#include "common/core/error.hpp"
#include "server/host/commands/table.hpp"

namespace gridfire {
namespace {

constexpr std::size_t most_waiting_commands = 256;

/// The value of a secret setting is left out. So is a word that names no setting, and all after it, since a slip may
/// have put a secret there.
std::string line_for_log(const Command& command, CommandWords words) {
  if (command.name != "set") return join_words(words);
  const std::string name = folded(words[1]);
  const LiveSetting* setting = live_setting(name);
  const bool plain = name == "map" || name == "mode" || (setting != nullptr && setting->kind != SettingKind::secret);
  return plain ? join_words(words) : join_words(words.first(setting != nullptr ? 2 : 1)) + " [hidden]";
}

void expect_fitting_words(const Command& command, CommandWords arguments) {
  const bool given = !folded(join_words(arguments)).empty();
  if (command.arguments.starts_with('[') || command.arguments.empty() != given) return;
  throw Error("Write it as: {}", command.usage());
}

}  // namespace

Seat* CommandRunner::seat_of(const Issuer& issuer) const {
  if (issuer.place != Issuer::Place::seat) return nullptr;
  return parts_.room.roster().find([&](const Seat& seat) { return seat.client && seat.number == issuer.number; });
}

void CommandRunner::run(Issuer issuer, std::vector<std::string> words, CommandReply reply, Instant now) {
  // A script may give a whole command as one word.
  if (words.size() == 1) words = split_words(std::string(words.front()));
  if (words.empty()) words.emplace_back("help");
  Queued queued{std::move(issuer), std::move(words), [reply = std::move(reply)](CommandResult result) {
                  for (std::string& line : result.lines) line = clean_text(line, max_log_text_bytes);
                  reply(result);
                }};
  // Players could otherwise fill the queue, and keep the admins out.
  if (const Seat* seat = seat_of(queued.issuer); seat != nullptr && seat->role == Role::player)
    return execute(queued, now);
  if (waiting_.size() == most_waiting_commands) {
    return queued.reply({false, {"Too many commands are waiting for a map to load. Try again in a moment."}});
  }
  waiting_.push_back(std::move(queued));
  run_waiting(now);
}

void CommandRunner::run_waiting(Instant now) {
  parts_.settings.poll(now);
  while (!waiting_.empty() && !parts_.room.cycle().loading() && !parts_.settings.busy()) {
    const Queued next = std::move(waiting_.front());
    waiting_.pop_front();
    execute(next, now);
  }
}

void CommandRunner::execute(const Queued& queued, Instant now) {
  const auto& [issuer, words, reply] = queued;
  try {
    // The role is read only now, because it may have been taken away while the command waited.
    Seat* seat = seat_of(issuer);
    if (issuer.place == Issuer::Place::seat && seat == nullptr) throw Error("You have left.");
    const Role role = seat != nullptr ? seat->role : Role::admin;
    if (reveals_secret_(join_words(words))) throw Error("That was not run, because it holds the admin token.");
    const Command& command = command_named(words.front(), role);
    if (role < command.role) {
      throw Error("The command {} is for {}. An admin types /login and the server's token.", command.name,
                  command.role == Role::admin ? "admins" : "moderators and admins");
    }
    const CommandWords arguments = CommandWords(words).subspan(1);
    expect_fitting_words(command, arguments);
    if (role != Role::player) {
      const std::string who = issuer.address.empty() ? issuer.name : issuer.name + " at " + issuer.address;
      parts_.services.log(Severity::info, "admin", fmt::format("{}: {}", who, line_for_log(command, words)));
    }
    command.run({parts_, issuer, seat, role, command.name, arguments, reply, now});
  } catch (const Error& error) {
    reply({.ok = false, .lines = {error.what()}});
  }
}

}  // namespace gridfire
