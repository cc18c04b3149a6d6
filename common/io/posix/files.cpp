#include "common/io/files.hpp"

#include <fcntl.h>
#include <pwd.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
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
  const std::string_view cure = code == ENOSPC || code == EDQUOT ? " The disk is full: free some space on it."
                                : code == EROFS                  ? " Use a folder that is not read-only."
                                : code == EACCES                 ? " Check its owner and its permissions."
                                                                 : "";
  throw Error("Cannot {} {}: {}.{}", verb, path.string(), std::strerror(code), cure);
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

bool lock_file(const OpenFile& file, int how) {
  while (flock(file.descriptor(), how) != 0) {
    if (errno != EINTR) return false;
  }
  return true;
}

/// Makes a file for `write_file_atomically` to fill. It is locked, so that nobody takes it for abandoned.
std::pair<fs::path, OpenFile> open_draft(const fs::path& target, FileAccess access) {
  while (true) {
    fs::path path = target.parent_path() / fmt::format(".{:016x}.part", random_number());
    const mode_t mode = access == FileAccess::owner_only ? 0600 : 0666;
    OpenFile file(open(path.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, mode));
    if (file.descriptor() < 0) fail_on_file("write", target);
    lock_file(file, LOCK_EX);
    // Another process may have removed it just before the lock was taken.
    if (std::error_code gone; fs::exists(path, gone)) return {std::move(path), std::move(file)};
  }
}

fs::path folder_of(const fs::path& path) { return path.has_parent_path() ? path.parent_path() : "."; }

OpenFile open_folder(const fs::path& path) { return OpenFile(open(path.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC)); }

fs::path home_folder(std::string_view other_cure) {
  const char* home = std::getenv("HOME");
  if (home == nullptr || home[0] == '\0') throw Error("There is no home folder: set HOME, or {}.", other_cure);
  return home;
}

fs::path xdg_folder(const char* variable, const char* below_home) {
  // The specification has relative paths ignored.
  if (const char* set = std::getenv(variable); set != nullptr && set[0] == '/') return fs::path(set) / "gridfire";
  return home_folder(variable) / below_home / "gridfire";
}

struct flock byte_range(std::uint32_t number, short type) {
  return {.l_type = type, .l_whence = SEEK_SET, .l_start = number, .l_len = 1};
}

}  // namespace

SizedFile open_to_read(const fs::path& path) {
  OpenFile file(open(path.c_str(), O_RDONLY | O_CLOEXEC));
  struct stat facts{};
  if (file.descriptor() < 0 || fstat(file.descriptor(), &facts) != 0) fail_on_file("read", path);
  return {std::move(file), S_ISREG(facts.st_mode) ? static_cast<std::uint64_t>(facts.st_size) : 0};
}

fs::path share_folder() {
  std::error_code unknown;
  return fs::read_symlink("/proc/self/exe", unknown).parent_path().parent_path() / "share" / "gridfire";
}

Bytes read_file(const fs::path& path, std::size_t limit) {
  const auto [file, whole_size] = open_to_read(path);
  const auto refuse_past_limit = [&](std::uintmax_t size) {
    if (size > limit) throw Error("Cannot read {}: it is larger than the limit of {} bytes.", path.string(), limit);
  };
  refuse_past_limit(whole_size);
  Bytes bytes;
  bytes.reserve(whole_size);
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

  remove_abandoned_drafts(folder_of(target));
  const auto [draft, file] = open_draft(target, access);
  if (!write_all(file, bytes) || fsync(file.descriptor()) != 0 || rename(draft.c_str(), target.c_str()) != 0) {
    const int code = errno;
    unlink(draft.c_str());
    fail_on_file("write", path, code);
  }
  sync_folder(folder_of(target));
}

void write_new_file(const fs::path& path, ByteView bytes) {
  make_folders_for(path);
  const OpenFile file(open(path.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0600));
  if (file.descriptor() < 0 || !write_all(file, bytes)) fail_on_file("write", path);
}

void sync_file_system(const fs::path& folder) {
  if (syncfs(open_folder(folder).descriptor()) != 0) fail_on_file("write in", folder);
}

void make_private_folder(const fs::path& folder) {
  make_folders_for(folder.has_filename() ? folder : folder.parent_path());
  if (mkdir(folder.c_str(), 0700) != 0 && errno != EEXIST) fail_on_file("make the folder", folder);
}

void remove_abandoned_drafts(const fs::path& folder) {
  std::error_code unreadable;
  for (const fs::directory_entry& entry : fs::directory_iterator(folder, unreadable)) {
    const std::string name = entry.path().filename().string();
    constexpr std::size_t digits = 16;
    if (!name.starts_with('.') || name.find_first_not_of("0123456789abcdef", 1) != 1 + digits) continue;
    if (name.substr(1 + digits) != ".part") continue;
    remove_unless_growing(entry.path());
  }
}

void sync_file(const fs::path& path) {
  const OpenFile file(open(path.c_str(), O_RDONLY | O_CLOEXEC));
  if (file.descriptor() >= 0 && fsync(file.descriptor()) != 0) fail_on_file("write", path);
}

// Some file systems cannot sync a folder, and nothing more can be done on those.
void sync_folder(const fs::path& folder) { fsync(open_folder(folder).descriptor()); }

bool file_exists(const fs::path& path) {
  std::error_code unknown;
  return fs::symlink_status(path, unknown).type() != fs::file_type::not_found;
}

void move_file(const fs::path& from, const fs::path& to) {
  if (rename(from.c_str(), to.c_str()) != 0) fail_on_file("move", from);
}

fs::path unused_name(const fs::path& wanted) {
  fs::path name = wanted;
  std::error_code unknown;
  for (int number = 2; fs::exists(name, unknown); ++number) name = fmt::format("{}-{}", wanted.string(), number);
  return name;
}

void check_writable(const fs::path& folder) {
  fs::path nearest = fs::absolute(folder);
  while (access(nearest.c_str(), F_OK) != 0 && errno == ENOENT) nearest = nearest.parent_path();
  if (access((nearest / ".").c_str(), W_OK) != 0) fail_on_file("write in", nearest);
  // Permissions do not show all that stops root.
  unlink(open_draft(nearest / "", FileAccess::owner_only).first.c_str());
}

void copy_owner(const fs::path& model, const fs::path& path) {
  struct stat facts{};
  if (geteuid() != 0 || stat(model.c_str(), &facts) != 0) return;
  if (lchown(path.c_str(), facts.st_uid, facts.st_gid) != 0) fail_on_file("change the owner of", path);
}

fs::path expand_home(std::string_view path) {
  const std::string first(path.substr(0, path.find('/')));
  const std::string rest(path.substr(first.size()));
  if (first == "~" || first == "$HOME" || first == "${HOME}") return home_folder("write the path in full") += rest;
  if (rest.empty() || !first.starts_with('~') || file_exists(first)) return path;
  const passwd* user = getpwnam(first.c_str() + 1);
  if (user == nullptr) throw Error("'{}' is no user's home folder; write the path in full", first);
  return user->pw_dir + rest;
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

std::optional<GrowingFile> GrowingFile::create(const fs::path& path) {
  make_folders_for(path);
  OpenFile file(open(path.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666));
  if (file.descriptor() < 0 && errno == EEXIST) return std::nullopt;
  if (file.descriptor() < 0) fail_on_file("write", path);
  lock_file(file, LOCK_EX);
  return GrowingFile(path, std::move(file));
}

void GrowingFile::append(ByteView bytes) const {
  if (!write_all(file_, bytes)) fail_on_file("write", path_);
}

bool remove_unless_growing(const fs::path& path) {
  const OpenFile file(open(path.c_str(), O_WRONLY | O_NONBLOCK | O_NOFOLLOW | O_CLOEXEC));
  return lock_file(file, LOCK_EX | LOCK_NB) && unlink(path.c_str()) == 0;
}

std::optional<FileLock> FileLock::try_lock(const fs::path& path) {
  make_folders_for(path);
  OpenFile file(open(path.c_str(), O_RDWR | O_CREAT | O_CLOEXEC, 0600));
  if (file.descriptor() < 0) fail_on_file("open", path);
  if (lock_file(file, LOCK_EX | LOCK_NB)) return FileLock(std::move(file));
  if (errno != EWOULDBLOCK) fail_on_file("lock", path);
  return std::nullopt;
}

FolderLocks::FolderLocks(const fs::path& folder) : folder_(open_folder(folder)) {
  if (folder_.descriptor() < 0) fail_on_file("open the folder", folder);
}

void FolderLocks::exclusively(const std::function<void()>& action) const {
  // A descriptor of its own holds the lock, so that an exception releases it too.
  const OpenFile turn(openat(folder_.descriptor(), ".", O_RDONLY | O_CLOEXEC));
  lock_file(turn, LOCK_EX);
  action();
}

// A folder cannot be opened for writing, so it takes only shared locks. Asking what would stand in the way of an
// exclusive one finds those of others.
void FolderLocks::mark(std::uint32_t number) const {
  struct flock range = byte_range(number, F_RDLCK);
  fcntl(folder_.descriptor(), F_OFD_SETLK, &range);
}

bool FolderLocks::marked_by_another(std::uint32_t number) const {
  struct flock range = byte_range(number, F_WRLCK);
  return fcntl(folder_.descriptor(), F_OFD_GETLK, &range) == 0 && range.l_type != F_UNLCK;
}

bool FolderLocks::try_claim(std::uint32_t number) const {
  mark(number);
  if (!marked_by_another(number)) return true;
  struct flock range = byte_range(number, F_UNLCK);
  fcntl(folder_.descriptor(), F_OFD_SETLK, &range);
  return false;
}

}  // namespace gridfire
