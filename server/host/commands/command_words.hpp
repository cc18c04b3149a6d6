#pragma once

// Reads the words of a command. What could be meant in two ways is refused, with the ways to say each. Every reader
// throws `Error`.

#include "server/host/commands/call.hpp"

namespace gridfire {

/// Splits a typed line at its spaces.
std::vector<std::string> split_words(std::string_view line);
std::string join_words(CommandWords words);

/// Gives "Sam (#3)", with the name that moderators know.
std::string describe(const Seat& seat);

/// Whom a command is about: someone with a seat, someone who was held out, a key, or some addresses.
struct Target {
  Subject subject;
  std::string name;
  std::int64_t number = 0;
  std::optional<Origin> origin;
  bool exposed = false;
  Seat* seat = nullptr;
  CommandWords rest;  ///< The words that follow.

  [[nodiscard]] const Identity* identity() const { return std::get_if<Identity>(&subject); }
  [[nodiscard]] std::string describe() const;
  /// Gives its name, number and identity, or its address.
  [[nodiscard]] AnswerFields fields() const;
};

/// What may follow the words that name a target.
enum class Rest : std::uint8_t { nothing, something, duration, anything };

/// Lists the ways to read the call's first words as a target. Players can name only those with a seat, as they are
/// shown.
std::vector<Target> targets_in(const Call& call, Rest rest);
/// Gives the only one, which may be a bot.
Target read_target(const Call& call, Rest rest);
/// Gives a person who has a seat, here or away.
Target read_seated(const Call& call, Rest rest);
/// Refuses a bot, and for a moderator an address or someone who is not below it.
void expect_power_over(const Call& call, const Target& target);

/// Makes a rule about `target`, whose rest is `[DURATION [REASON]]`.
AccessRule read_rule(const Call& call, RuleKind kind, const Target& target);
/// Finds the rule that the call names, by a player, a name, a key or an address.
std::optional<AccessRule> find_rule(const Call& call, RuleKind kind);

}  // namespace gridfire
