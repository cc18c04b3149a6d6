#pragma once

// Reads the words of an admin's command. What could be meant in two ways is refused, with the ways to say each.

#include "server/host/ban_list.hpp"
#include "server/room/people/roster.hpp"

namespace gridfire {

using CommandWords = std::span<const std::string>;

/// Splits a typed line at its spaces.
std::vector<std::string> split_words(std::string_view line);
std::string join_words(CommandWords words);

/// Gives "Sam (#3)".
std::string describe(const Seat& seat);

/// Finds a person, connected or away, by name or as `#N`. Throws `Error`.
Seat& read_person(Roster& roster, CommandWords words);

/// What `ban` was asked to do.
struct BanRequest {
  Seat* person = nullptr;  ///< It is null for a ban on a whole address.
  Ban ban;
};

/// Reads `PLAYER_OR_ADDRESS [DURATION [REASON]]`. `now` is in seconds since 1970. Throws `Error`.
BanRequest read_ban(Roster& roster, CommandWords words, std::int64_t now);
/// Finds a ban by its address or its name. Throws `Error`.
Ban read_banned(const BanList& bans, CommandWords words);

}  // namespace gridfire
