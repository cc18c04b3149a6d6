#pragma once

#include "server/host/commands/call.hpp"

namespace gridfire {

/// One command, for the console, the admin program, the chat and the menus alike.
struct Command {
  std::string_view name;
  std::string_view arguments;  ///< Those in brackets may be left out.
  Role role;                   ///< The least that may give it.
  std::string_view purpose;
  void (*run)(const Call&);

  [[nodiscard]] std::string usage() const;
};

std::span<const Command> command_table();
/// Throws `Error`, which suggests a command only if one that `role` may give is near.
const Command& command_named(std::string_view word, Role role);

}  // namespace gridfire
