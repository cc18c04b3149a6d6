#include "common/io/process.hpp"

#include <fcntl.h>
#include <poll.h>
#include <sys/resource.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <limits>

#include "common/core/error.hpp"

#ifdef __GLIBC__
#include <malloc.h>
#endif

namespace gridfire {
namespace {

/// After a call has failed: whether to make it again. Whoever shares a standard stream may have made it non-blocking.
bool ready_to_retry(int descriptor, short event) {
  if (errno != EAGAIN) return errno == EINTR;
  pollfd watched{descriptor, event};
  poll(&watched, 1, -1);
  return true;
}

}  // namespace

void prepare_to_serve() {
  for (const int stream : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO}) {
    if (fcntl(stream, F_GETFD) < 0) open("/dev/null", O_RDWR);
  }
  for (const int ignored : {SIGPIPE, SIGXFSZ, SIGTTIN, SIGTTOU}) std::signal(ignored, SIG_IGN);
  std::set_terminate(abort_with_cause);
}

void return_large_blocks() {
#ifdef __GLIBC__
  // Two matches are in memory at each change of map. Left to itself, glibc raises this threshold and keeps both.
  mallopt(M_MMAP_THRESHOLD, 128 << 10);
#endif
}

int hangup_signal_number() { return SIGHUP; }

std::vector<int> stop_signal_numbers() {
  struct sigaction hang_up{};
  sigaction(SIGHUP, nullptr, &hang_up);
  if (hang_up.sa_handler == SIG_IGN) return {SIGINT, SIGTERM};
  return {SIGINT, SIGTERM, SIGHUP};
}

int open_file_limit() {
  rlimit limit{};
  getrlimit(RLIMIT_NOFILE, &limit);
  return static_cast<int>(std::min<rlim_t>(limit.rlim_cur, std::numeric_limits<int>::max()));
}

void allow_open_files(int count) {
  rlimit limit{};
  getrlimit(RLIMIT_NOFILE, &limit);
  limit.rlim_cur = std::max<rlim_t>(limit.rlim_cur, count);
  if (setrlimit(RLIMIT_NOFILE, &limit) != 0) {
    throw Error("This needs {} open files, and the system allows {}. Raise the limit with ulimit -Hn.", count,
                limit.rlim_max);
  }
}

bool write_to(StandardStream stream, std::string_view text) {
  const int descriptor = static_cast<int>(stream);
  while (!text.empty()) {
    const ssize_t written = write(descriptor, text.data(), text.size());
    if (written >= 0) {
      text.remove_prefix(written);
    } else if (!ready_to_retry(descriptor, POLLOUT)) {
      return false;
    }
  }
  return true;
}

bool wait_until_writable(StandardStream stream, Duration limit) {
  pollfd watched{static_cast<int>(stream), POLLOUT};
  return poll(&watched, 1, static_cast<int>(limit / 1ms)) > 0;
}

void discard_library_errors() {
#ifdef __GLIBC__
  const auto swallow = [](void*, const char*, std::size_t size) { return static_cast<ssize_t>(size); };
  if (std::FILE* nowhere = fopencookie(nullptr, "w", {.write = swallow})) stderr = nowhere;
#else
  if (std::FILE* nowhere = std::fopen("/dev/null", "w")) stderr = nowhere;
#endif
}

std::string read_standard_input() {
  std::array<char, 512> buffer{};
  while (true) {
    const ssize_t size = read(STDIN_FILENO, buffer.data(), buffer.size());
    if (size >= 0) return {buffer.data(), static_cast<std::size_t>(size)};
    if (!ready_to_retry(STDIN_FILENO, POLLIN)) return {};
  }
}

bool show_failure_dialog(const char* /*text*/) { return false; }

}  // namespace gridfire
