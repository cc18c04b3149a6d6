#pragma once

// A backup is an SQLite database with one table, of the data folder's files and their hashes. Every function here
// throws `Error`.

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

namespace gridfire {

constexpr std::size_t max_backup_bytes = std::size_t{512} << 20;
constexpr std::size_t max_backup_files = 50'000;
/// This limits how deep folders nest inside maps/. It also ends a loop of links.
constexpr int max_backup_depth = 16;

struct BackupReport {
  std::size_t files = 0;
  std::vector<std::string> left_out;  ///< What else is in the folder, such as replays.
};

/// Writes the key, the token, the database and the maps to one file that only its owner can read. Servers may be
/// running. It replaces an earlier backup with the same key, and no other kind of file.
BackupReport write_backup(const std::filesystem::path& folder, const std::filesystem::path& file);

/// Refuses a folder that a server is using, and a damaged backup. Returns the folder that holds what was replaced, if
/// anything was.
std::optional<std::filesystem::path> restore_backup(const std::filesystem::path& file,
                                                    const std::filesystem::path& folder);

/// Does the rest of a restore that was cut off, if there is one, and returns the same. The caller holds the folder
/// exclusively.
std::optional<std::filesystem::path> finish_restore(const std::filesystem::path& folder);

}  // namespace gridfire
