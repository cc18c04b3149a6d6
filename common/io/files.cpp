#include "common/io/files.hpp"

#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <cstdlib>
#include <cstring>
#include <utility>

#include "common/core/error.hpp"
#include "common/io/system.hpp"

namespace gridfire {
namespace {

namespace fs = std::filesystem;

[[noreturn]] void fail_on_file(std::string_view verb, const fs::path& path, int code = errno) {
  throw Error("Cannot {} {}: {}.", verb, path.string(), std::strerror(code));
}

void make_folders_for(const fs::path& path) {
  std::error_code error;
  if (path.has_parent_path()) fs::create_directories(path.parent_path(), error);
  if (error) fail_on_file("make the folder", path.parent_path(), error.value());
}

bool write_all(const OpenFile& file, ByteView bytes) {
  while (!bytes.empty()) {
    const ssize_t written = write(file.descriptor(), bytes.data(), bytes.size());
    if (written < 0 && errno != EINTR) return false;
    if (written > 0) bytes = bytes.subspan(written);
  }
  return true;
}

fs::path xdg_folder(const char* variable, const char* below_home) {
  // The specification has relative paths ignored.
  if (const char* set = std::getenv(variable); set != nullptr && set[0] == '/') return fs::path(set) / "gridfire";
  const char* home = std::getenv("HOME");
  if (home == nullptr || home[0] == '\0') throw Error("There is nowhere to keep files: set HOME or {}.", variable);
  return fs::path(home) / below_home / "gridfire";
}

}  // namespace

Bytes read_file(const fs::path& path, std::size_t limit) {
  const OpenFile file(open(path.c_str(), O_RDONLY | O_CLOEXEC));
  if (file.descriptor() < 0) fail_on_file("read", path);
  const auto refuse_past_limit = [&](std::uintmax_t size) {
    if (size > limit) throw Error("Cannot read {}: it is larger than the limit of {} bytes.", path.string(), limit);
  };
  Bytes bytes;
  std::error_code has_no_size;
  if (const std::uintmax_t size = fs::file_size(path, has_no_size); !has_no_size) {
    refuse_past_limit(size);
    bytes.reserve(size);
  }
  std::array<std::uint8_t, 65536> block;
  while (const ssize_t got = read(file.descriptor(), block.data(), block.size())) {
    if (got < 0 && errno == EINTR) continue;
    if (got < 0) fail_on_file("read", path);
    refuse_past_limit(bytes.size() + got);
    bytes.insert(bytes.end(), block.begin(), block.begin() + got);
  }
  return bytes;
}

void write_file_atomically(const fs::path& path, ByteView bytes, FileAccess access) {
  make_folders_for(path);
  std::error_code absent;
  if (fs::is_other(fs::status(path, absent))) throw Error("Cannot write {}: it is not a plain file.", path.string());
  // A link keeps pointing at the file.
  const fs::path target = fs::exists(path, absent) ? fs::canonical(path) : path;

  const fs::path draft = target.parent_path() / fmt::format(".{:016x}.part", random_number());
  const mode_t mode = access == FileAccess::owner_only ? 0600 : 0666;
  const OpenFile file(open(draft.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, mode));
  if (file.descriptor() < 0) fail_on_file("write", path);
  if (!write_all(file, bytes) || fsync(file.descriptor()) != 0 || rename(draft.c_str(), target.c_str()) != 0) {
    const int code = errno;
    unlink(draft.c_str());
    fail_on_file("write", path, code);
  }
}

fs::path config_folder() { return xdg_folder("XDG_CONFIG_HOME", ".config"); }
fs::path data_folder() { return xdg_folder("XDG_DATA_HOME", ".local/share"); }
fs::path cache_folder() { return xdg_folder("XDG_CACHE_HOME", ".cache"); }

OpenFile::OpenFile(OpenFile&& other) noexcept : descriptor_(std::exchange(other.descriptor_, -1)) {}

OpenFile& OpenFile::operator=(OpenFile&& other) noexcept {
  std::swap(descriptor_, other.descriptor_);
  return *this;
}

OpenFile::~OpenFile() {
  if (descriptor_ >= 0) close(descriptor_);
}

std::optional<FileLock> FileLock::try_lock(const fs::path& path) {
  make_folders_for(path);
  OpenFile file(open(path.c_str(), O_RDWR | O_CREAT | O_CLOEXEC, 0600));
  if (file.descriptor() < 0) fail_on_file("open", path);
  if (flock(file.descriptor(), LOCK_EX | LOCK_NB) == 0) return FileLock(std::move(file));
  if (errno != EWOULDBLOCK) fail_on_file("lock", path);
  return std::nullopt;
}

}  // namespace gridfire
