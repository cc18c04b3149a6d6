#pragma once

#include <optional>

#include "server/settings/setting_sources.hpp"

namespace gridfire {

/// What gridfire-server was asked to do.
struct Invocation {
  enum class Task : std::uint8_t {
    serve,
    check,
    status,
    admin,
    simulate,
    replay,
    maps,
    saves,
    results,
    backup,
    restore,
    rules
  };

  Task task = Task::serve;
  NamedValues flags;
  SettingFilter settings = any_setting;
  bool managed = false;
  bool json = false;
  /// The server's address, a file, the id of a save, or how many results to list.
  std::string target;
  std::vector<std::string> command;
  std::optional<std::string> seconds;
  std::optional<std::string> games;
};

/// Nothing if it has printed the help or the version instead. Throws `Error`.
std::optional<Invocation> parse_command_line(int count, const char* const* words);

}  // namespace gridfire
