#pragma once

// Release 0.1.0 kept a server's bans and saves in bans.toml and campaign*.toml. They are read for ever, so that an old
// backup can be unpacked into any later data folder.

#include <filesystem>
#include <string>
#include <vector>

#include "server/db/database.hpp"

namespace gridfire {

struct LegacyFiles {
  std::vector<std::filesystem::path> paths;
  std::vector<AccessRule> bans;
  std::vector<SaveRecord> saves;  ///< Oldest first. Their first maps are not known, and are empty.
  std::vector<std::string> warnings;
};

bool is_legacy_file(const std::string& name);

/// Throws `Error` if the bans are damaged. A damaged save gets a warning, and is left out of `paths`.
LegacyFiles read_legacy_files(const std::filesystem::path& folder);

/// Adds them to the database, and then renames each to NAME.imported. Importing a file twice changes nothing, so a
/// crash between the two steps is harmless. Throws `Error`.
void import_legacy_files(const LegacyFiles& files, Database& database);

}  // namespace gridfire
