#pragma once

// The TOML files that the programs write for themselves, on both sides. They share one policy:
// - An earlier version is migrated as it is read. A later one is refused, and is never written over.
// - A damaged file is never destroyed. A write first renames it to NAME.damaged.
// - A file that the system will not let us read may be sound, so it is neither renamed nor written over.
// - An unknown key is passed over when reading, and is kept when writing.

#include <optional>
#include <span>
#include <string>

#include "common/core/error.hpp"
#include "common/io/files.hpp"
#include "common/store/toml_file.hpp"

namespace gridfire {

struct StoredFormat {
  /// Turns a table of one version into one of the next.
  using Migration = void (*)(toml::table&);

  std::size_t max_bytes = 1 << 20;
  FileAccess access = FileAccess::owner_only;
  /// The first is from version 1, which a file without the key `version` has.
  std::span<const Migration> migrations;

  [[nodiscard]] int version() const { return 1 + static_cast<int>(migrations.size()); }
};

class NewerFormat : public Error {
 public:
  using Error::Error;
};

class UnreadableFile : public Error {
 public:
  using Error::Error;
};

/// The file's keys but `version`, or nothing if there is no file. Throws `NewerFormat`, `UnreadableFile`, or a plain
/// `Error` if it is damaged.
std::optional<toml::table> read_stored(const std::filesystem::path& path, const StoredFormat& format);

/// Replaces the file atomically. Throws `NewerFormat`, `UnreadableFile` or `Error`.
void write_stored(const std::filesystem::path& path, const StoredFormat& format, toml::table table);

/// Renames a damaged file, and returns its new name. Throws `Error`.
std::filesystem::path set_aside_damaged(const std::filesystem::path& path);

/// The text that `table` must have under `key`. Throws `Error`, naming the line.
std::string stored_text(const toml::node& table, std::string_view key);

}  // namespace gridfire
