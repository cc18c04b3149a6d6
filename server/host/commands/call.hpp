#pragma once

#include "server/host/reconfigurer.hpp"
#include "server/host/votes.hpp"

namespace gridfire {

using CommandWords = std::span<const std::string>;

/// What commands act on.
struct CommandParts {
  Room& room;
  Admission& admission;
  Votes& votes;
  Reconfigurer& settings;
  const HostServices& services;
};

/// Who gives a command.
struct Issuer {
  /// What the console is answered goes into the log, and what a seat is answered must fit a chat window.
  enum class Place : std::uint8_t { console, admin_program, seat };

  Place place = Place::console;
  std::string name;
  std::int64_t number = 0;  ///< That of its seat, which has its role. The others are admins.
  std::string address;      ///< Only the log has it, because moderators can read `name` as a rule's author.
};

/// One use of a command.
struct Call : CommandParts {
  const Issuer& issuer;
  Seat* seat;  ///< It is null unless a player gives the command.
  Role role;
  std::string_view name;
  CommandWords words;  ///< These follow the command's name.
  const CommandReply& reply;
  Instant now;

  void answer(std::string line, AnswerFields fields = {}) const {
    reply({.lines = {std::move(line)}, .fields = std::move(fields)});
  }
};

/// The part of a list that a call is answered with. A player gets the page that the call's word names, and others get
/// all unless they name one.
struct Page {
  /// Throws `Error` if there is no such page.
  Page(const Call& call, std::size_t total);

  template <class Item>
  [[nodiscard]] std::span<const Item> of(const std::vector<Item>& items) const {
    return std::span(items).subspan(first, count);
  }
  /// Says how to get the next page, if there is one.
  void add_footer(std::vector<std::string>& lines) const;

  std::size_t first = 0;
  std::size_t count = 0;
  std::string footer;
};

}  // namespace gridfire
