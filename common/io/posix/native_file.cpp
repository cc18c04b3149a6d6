#include "common/io/native_file.hpp"

#include <fcntl.h>
#include <pwd.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <cstdlib>

#include "common/core/error.hpp"

#ifdef __APPLE__
#include <mach-o/dyld.h>
#endif

namespace gridfire {
namespace {

std::filesystem::path xdg_folder(const char* variable, const char* below_home) {
  // The specification has relative paths ignored.
  const char* set = std::getenv(variable);
  return (set != nullptr && set[0] == '/' ? set : home_folder(variable) / below_home) / "gridfire";
}

std::filesystem::path own_program() {
#ifdef __APPLE__
  std::array<char, PATH_MAX> path{};
  std::uint32_t size = path.size();
  _NSGetExecutablePath(path.data(), &size);
  return path.data();
#else
  return "/proc/self/exe";
#endif
}

}  // namespace

OpenFile open_native(const std::filesystem::path& path, OpenMode mode) {
  constexpr int create = O_WRONLY | O_CREAT | O_EXCL;
  constexpr std::array flags{O_RDONLY, create, create, O_RDWR | O_CREAT, O_WRONLY | O_NONBLOCK | O_NOFOLLOW};
  return OpenFile(
      open(path.c_str(), flags[static_cast<std::size_t>(mode)] | O_CLOEXEC, mode == OpenMode::create ? 0666 : 0600));
}

void close_native(int descriptor) { close(descriptor); }

std::uint64_t size_of(const OpenFile& file) {
  struct stat facts{};
  return fstat(file.descriptor(), &facts) == 0 && S_ISREG(facts.st_mode) ? facts.st_size : 0;
}

std::int64_t read_some(const OpenFile& file, ByteSpan bytes) {
  return read(file.descriptor(), bytes.data(), bytes.size());
}

std::int64_t write_some(const OpenFile& file, ByteView bytes) {
  return write(file.descriptor(), bytes.data(), bytes.size());
}

bool sync_native(const OpenFile& file) {
#ifdef F_FULLFSYNC
  // On macOS `fsync` leaves the bytes in the disk's cache. Some file systems can do no more than that.
  if (fcntl(file.descriptor(), F_FULLFSYNC) == 0) return true;
#endif
  return fsync(file.descriptor()) == 0;
}

bool lock_file(const OpenFile& file, bool wait) {
  while (flock(file.descriptor(), wait ? LOCK_EX : LOCK_EX | LOCK_NB) != 0) {
    if (errno != EINTR) return false;
  }
  return true;
}

bool replace_file(const std::filesystem::path& from, const std::filesystem::path& to) {
  return rename(from.c_str(), to.c_str()) == 0;
}

bool make_folder_native(const std::filesystem::path& folder) { return mkdir(folder.c_str(), 0700) == 0; }

void sync_file(const std::filesystem::path& path) {
  const OpenFile file = open_native(path, OpenMode::read);
  if (file.descriptor() >= 0 && !sync_native(file)) fail_on_file("write", path);
}

// Some file systems cannot sync a folder, and nothing more can be done on those.
void sync_folder(const std::filesystem::path& folder) { sync_native(open_native(folder, OpenMode::read)); }

void copy_owner(const std::filesystem::path& model, const std::filesystem::path& path) {
  struct stat facts{};
  if (geteuid() != 0 || stat(model.c_str(), &facts) != 0) return;
  if (lchown(path.c_str(), facts.st_uid, facts.st_gid) != 0) fail_on_file("change the owner of", path);
}

std::filesystem::path home_folder(std::string_view other_cure) {
  const char* home = std::getenv("HOME");
  if (home == nullptr || home[0] == '\0') throw Error("There is no home folder: set HOME, or {}.", other_cure);
  return home;
}

std::optional<std::filesystem::path> home_of_user(const std::string& user) {
  const passwd* entry = getpwnam(user.c_str());
  return entry == nullptr ? std::nullopt : std::optional<std::filesystem::path>(entry->pw_dir);
}

std::filesystem::path config_folder() { return xdg_folder("XDG_CONFIG_HOME", ".config"); }
std::filesystem::path data_folder() { return xdg_folder("XDG_DATA_HOME", ".local/share"); }
std::filesystem::path cache_folder() { return xdg_folder("XDG_CACHE_HOME", ".cache"); }

std::filesystem::path share_folder() {
  std::error_code unknown;
  return std::filesystem::canonical(own_program(), unknown).parent_path().parent_path() / "share" / "gridfire";
}

}  // namespace gridfire
