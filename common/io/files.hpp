#pragma once

// Every function here throws `Error`, naming the path and the cause.

#include <filesystem>
#include <optional>

#include "common/core/bytes.hpp"

namespace gridfire {

enum class FileAccess : std::uint8_t { everyone, owner_only };

/// All of a file that holds at most `limit` bytes.
Bytes read_file(const std::filesystem::path& path, std::size_t limit);

/// Leaves the old file or the new one, whenever the power fails. Makes the folders that are missing.
void write_file_atomically(const std::filesystem::path& path, ByteView bytes, FileAccess access = FileAccess::everyone);

/// The game's own folder below each XDG folder, such as ~/.config/gridfire. They may not exist yet.
std::filesystem::path config_folder();
std::filesystem::path data_folder();
std::filesystem::path cache_folder();

/// Owns a file descriptor.
class OpenFile {
 public:
  explicit OpenFile(int descriptor) : descriptor_(descriptor) {}
  OpenFile(OpenFile&& other) noexcept;
  OpenFile& operator=(OpenFile&& other) noexcept;
  ~OpenFile();

  [[nodiscard]] int descriptor() const { return descriptor_; }

 private:
  int descriptor_;
};

/// Holds a file against every other `FileLock`, in any process, until it is destroyed or the process dies. The lock
/// goes with the file and not its name, so lock a file that is never replaced.
class FileLock {
 public:
  /// Makes the file and its folders if they are missing. Nothing if another holds it.
  static std::optional<FileLock> try_lock(const std::filesystem::path& path);

 private:
  explicit FileLock(OpenFile file) : file_(std::move(file)) {}

  OpenFile file_;
};

}  // namespace gridfire
