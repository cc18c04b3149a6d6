#pragma once

// The TOML files of a server's data folder. Whatever is wrong with one throws `Error`, naming it.

#include "common/store/toml_file.hpp"

namespace gridfire {

/// Also true where that cannot be told, so that reading the file gives the reason.
bool is_stored(const std::filesystem::path& path);
/// Refuses a file that has not this release's version.
toml::table read_stored(const std::filesystem::path& path);
/// Adds the version, and replaces the file atomically, for its owner alone.
void write_stored(const std::filesystem::path& path, toml::table table);

[[noreturn]] void refuse_stored(const std::filesystem::path& path, const toml::node& node, std::string_view need);
/// The text that `table` must have under `name`.
std::string stored_text(const std::filesystem::path& path, const toml::node& table, std::string_view name);

}  // namespace gridfire
