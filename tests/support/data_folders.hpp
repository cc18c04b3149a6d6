#pragma once

#include <fmt/format.h>
#include <gmock/gmock.h>

#include "server/db/data_folder.hpp"
#include "tests/support/process.hpp"
#include "tests/support/refusal.hpp"
#include "tests/support/released_files.hpp"

namespace gridfire {

using Lines = std::vector<std::string>;

/// Linux locks a data folder itself, and other systems keep `.locks` in it.
#if defined(__linux__) && !defined(GRIDFIRE_PORTABLE)
constexpr bool has_locks_folder = false;
#else
constexpr bool has_locks_folder = true;
#endif

inline void no_log(Severity /*severity*/, std::string_view /*text*/) {}

inline DataFolder::Opened open_folder(const std::filesystem::path& path) { return DataFolder(path).open(no_log); }

inline Lines bans_in(const std::filesystem::path& path) {
  Lines lines;
  for (const AccessRule& ban : open_folder(path).database.access(0).rules) {
    lines.push_back(fmt::format("{}|{}|{}|{}", subject_text(ban.subject), ban.name, ban.reason, ban.until));
  }
  std::ranges::sort(lines);
  return lines;
}

/// Newest first.
inline Lines saves_in(const std::filesystem::path& path) {
  Lines lines;
  for (const SaveRecord& record : open_folder(path).database.saves()) {
    lines.push_back(fmt::format("{}.{} {} {}", record.slot.port, record.slot.number,
                                save_state_names[static_cast<std::size_t>(record.state)], record.save.map));
  }
  return lines;
}

}  // namespace gridfire
