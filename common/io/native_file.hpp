#pragma once

// The calls on files that differ between systems. Each system's folder implements this. A call that fails sets `errno`.

#include <cerrno>

#include "common/io/files.hpp"

namespace gridfire {

enum class OpenMode : std::uint8_t {
  read,
  create,          ///< It fails if the name is taken.
  create_private,  ///< The same, for its owner alone.
  lock,            ///< It makes a private file if there is none.
  lock_existing,   ///< It follows no link, and waits for no pipe.
};

/// The descriptor is negative on failure. Others can still rename and remove the file.
OpenFile open_native(const std::filesystem::path& path, OpenMode mode);
void close_native(int descriptor);

/// Gives zero for what is not a plain file.
std::uint64_t size_of(const OpenFile& file);
/// Both return the number of bytes, or -1.
std::int64_t read_some(const OpenFile& file, ByteSpan bytes);
std::int64_t write_some(const OpenFile& file, ByteView bytes);
bool sync_native(const OpenFile& file);

/// Holds the file until it is closed, against every other descriptor's lock and against nothing else. Without `wait`,
/// one that is held gives `EWOULDBLOCK`.
bool lock_file(const OpenFile& file, bool wait);

bool replace_file(const std::filesystem::path& from, const std::filesystem::path& to);
/// Makes one folder, for its owner alone.
bool make_folder_native(const std::filesystem::path& folder);

/// Throws `Error`, which ends with `other_cure`.
std::filesystem::path home_folder(std::string_view other_cure);
std::optional<std::filesystem::path> home_of_user(const std::string& user);

// These two are the same on every system.

/// Throws the `Error` for an `errno`.
[[noreturn]] void fail_on_file(std::string_view verb, const std::filesystem::path& path, int code = errno);
/// Makes a file beside `target`, which `remove_abandoned_drafts` spares for as long as it is open.
std::pair<std::filesystem::path, OpenFile> open_draft(const std::filesystem::path& target, FileAccess access);

}  // namespace gridfire
