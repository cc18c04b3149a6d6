// Loaded with LD_PRELOAD, this makes the disk misbehave for the files below $DISK_FOLDER:
//
//   DISK_KILL_AT=N     The Nth change kills the process, as kill -9 does. Half of a write gets through.
//   DISK_FULL_WHILE=F  Writes fail for lack of space while the file F exists.
//   DISK_HANG_WHILE=F  Syncs do not return while the file F exists. Each says so on standard error.
//   DISK_SYNC_MS=N     Each sync takes that long.
//
// Syncs otherwise return at once. At exit it prints how many changes there were.

#include <fcntl.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <array>
#include <atomic>
#include <cerrno>
#include <chrono>
#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <string>
#include <string_view>
#include <thread>

namespace {

void say(const std::string& line) { syscall(SYS_write, STDERR_FILENO, line.data(), line.size()); }

struct Changes {
  std::atomic<long> count = 0;
  ~Changes() { say("disk changes: " + std::to_string(count) + "\n"); }
};

long number_from(const char* variable) {
  const char* value = std::getenv(variable);
  return value == nullptr ? 0 : std::strtol(value, nullptr, 10);
}

bool file_named_by(const char* variable) {
  const char* path = std::getenv(variable);
  return path != nullptr && access(path, F_OK) == 0;
}

bool is_faulty(std::string_view path) {
  const char* folder = std::getenv("DISK_FOLDER");
  return folder != nullptr && path.starts_with(folder);
}

bool is_faulty(int descriptor) {
  std::array<char, 4096> path{};
  const std::string link = "/proc/self/fd/" + std::to_string(descriptor);
  return readlink(link.c_str(), path.data(), path.size() - 1) > 0 && is_faulty(std::string(path.data()) + "/");
}

bool change_is_fatal() {
  static Changes changes;
  return ++changes.count == number_from("DISK_KILL_AT");
}

void change(bool faulty) {
  if (faulty && change_is_fatal()) kill(getpid(), SIGKILL);
}

ssize_t faulty_write(long call, int descriptor, const void* bytes, std::size_t size, off_t offset) {
  if (is_faulty(descriptor)) {
    if (file_named_by("DISK_FULL_WHILE")) {
      errno = ENOSPC;
      return -1;
    }
    if (change_is_fatal()) {
      syscall(call, descriptor, bytes, size / 2, offset);
      kill(getpid(), SIGKILL);
    }
  }
  return syscall(call, descriptor, bytes, size, offset);
}

int faulty_sync(int descriptor) {
  if (!is_faulty(descriptor)) return 0;
  change(true);
  if (file_named_by("DISK_HANG_WHILE")) say("disk hangs\n");
  while (file_named_by("DISK_HANG_WHILE")) std::this_thread::sleep_for(std::chrono::milliseconds(5));
  std::this_thread::sleep_for(std::chrono::milliseconds(number_from("DISK_SYNC_MS")));
  return 0;
}

}  // namespace

// The C library's headers give these parameters reserved names.
// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name)
extern "C" {

ssize_t write(int descriptor, const void* bytes, std::size_t size) {
  return faulty_write(SYS_write, descriptor, bytes, size, 0);
}

ssize_t pwrite64(int descriptor, const void* bytes, std::size_t size, off64_t offset) {
  return faulty_write(SYS_pwrite64, descriptor, bytes, size, offset);
}

int fsync(int descriptor) { return faulty_sync(descriptor); }
int fdatasync(int descriptor) { return faulty_sync(descriptor); }
int syncfs(int descriptor) noexcept { return faulty_sync(descriptor); }

int rename(const char* from, const char* to) noexcept {
  change(is_faulty(to));
  return renameat(AT_FDCWD, from, AT_FDCWD, to);
}

int unlink(const char* path) noexcept {
  change(is_faulty(path));
  return unlinkat(AT_FDCWD, path, 0);
}
}
// NOLINTEND(readability-inconsistent-declaration-parameter-name)
