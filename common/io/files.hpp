#pragma once

// Every function here throws `Error`, naming the path and the cause.

#include <filesystem>
#include <functional>
#include <memory>
#include <optional>
#include <utility>

#include "common/core/bytes.hpp"

namespace gridfire {

enum class FileAccess : std::uint8_t { everyone, owner_only };

/// All of a file that holds at most `limit` bytes.
Bytes read_file(const std::filesystem::path& path, std::size_t limit);

/// Leaves the old file or the new one, whenever the power fails. Makes the folders that are missing.
void write_file_atomically(const std::filesystem::path& path, ByteView bytes, FileAccess access = FileAccess::everyone);

/// Writes a file that does not exist yet, for its owner alone, and leaves it to `sync_file_system` to make it last.
void write_new_file(const std::filesystem::path& path, ByteView bytes);
void sync_file_system(const std::filesystem::path& folder);

/// Makes a folder that only its owner may enter, unless it exists.
void make_private_folder(const std::filesystem::path& folder);

/// Removes what `write_file_atomically` left in `folder` when its process was killed. Each write does this too.
void remove_abandoned_drafts(const std::filesystem::path& folder);

/// Makes what a file holds outlast a power failure, unless the file has gone.
void sync_file(const std::filesystem::path& path);

/// Makes the names in `folder` outlast a power failure.
void sync_folder(const std::filesystem::path& folder);

/// Also true where that cannot be told, so that reading the file gives the reason.
bool file_exists(const std::filesystem::path& path);

/// Renames a file or a folder in one step.
void move_file(const std::filesystem::path& from, const std::filesystem::path& to);

/// `wanted`, with -2, -3 and so on after it if that name is taken.
std::filesystem::path unused_name(const std::filesystem::path& wanted);

/// Throws unless files can be made in `folder`, or it can be made. It tries, and leaves nothing behind.
void check_writable(const std::filesystem::path& folder);

/// Gives `path` to the owner of `model`, if this process runs as root.
void copy_owner(const std::filesystem::path& model, const std::filesystem::path& path);

/// Reads `~`, `~user` or `$HOME` at the start of a path as a shell does.
std::filesystem::path expand_home(std::string_view path);

/// The game's own folder in each of the user's, such as ~/.config/gridfire or %APPDATA%\gridfire. They may not exist
/// yet.
std::filesystem::path config_folder();
std::filesystem::path data_folder();
std::filesystem::path cache_folder();
/// Where the files that come with the running program are: share/gridfire beside its folder, or on Windows that
/// folder itself.
std::filesystem::path share_folder();

/// Owns a file descriptor.
class OpenFile {
 public:
  explicit OpenFile(int descriptor) : descriptor_(descriptor) {}
  OpenFile(OpenFile&& other) noexcept;
  OpenFile& operator=(OpenFile&& other) noexcept;
  ~OpenFile();

  [[nodiscard]] int descriptor() const { return descriptor_; }
  /// Leaves the descriptor for the caller to close.
  [[nodiscard]] int release() { return std::exchange(descriptor_, -1); }

 private:
  int descriptor_;
};

struct SizedFile {
  OpenFile file;
  std::uint64_t size = 0;  ///< A pipe has zero.
};

SizedFile open_to_read(const std::filesystem::path& path);

/// A new file that is written a piece at a time.
class GrowingFile {
 public:
  /// Makes the folders that are missing. It gives nothing if the name is taken.
  static std::optional<GrowingFile> create(const std::filesystem::path& path);

  [[nodiscard]] const std::filesystem::path& path() const { return path_; }
  /// Hands the bytes to the system, so that they outlast this process.
  void append(ByteView bytes) const;

 private:
  GrowingFile(std::filesystem::path path, OpenFile file) : path_(std::move(path)), file_(std::move(file)) {}

  std::filesystem::path path_;
  OpenFile file_;
};

/// Spares a file that is open as a `GrowingFile` in any process. It says whether it removed the file, and never throws.
bool remove_unless_growing(const std::filesystem::path& path);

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

/// Lets the processes that share a folder take turns and see each other. The locks end with this object and its
/// copies, or with its process.
class FolderLocks {
 public:
  explicit FolderLocks(const std::filesystem::path& folder);

  /// Waits until nobody else is in this call, and then runs `action`.
  void exclusively(const std::function<void()>& action) const;

  // A mark is a number that any number of holders may set. These calls never wait.
  void mark(std::uint32_t number) const;
  [[nodiscard]] bool marked_by_another(std::uint32_t number) const;
  /// Sets a mark unless another has it.
  [[nodiscard]] bool try_claim(std::uint32_t number) const;

 private:
  void unmark(std::uint32_t number) const;

  struct State;
  std::shared_ptr<State> state_;
};

}  // namespace gridfire
