#include "server/app/console.hpp"

#include <fcntl.h>
#include <sys/signalfd.h>
#include <unistd.h>

#include <array>
#include <csignal>

namespace gridfire {
namespace {

constexpr std::size_t max_console_line_bytes = 1024;

int catch_stop_signals() {
  // A standard stream that is closed would otherwise pass its number on to a socket or a replay.
  for (const int stream : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO}) {
    if (fcntl(stream, F_GETFD) < 0) open("/dev/null", O_RDWR);
  }
  // A lost reader of the log, a file-size limit and reading as a background job become errors, not ends.
  for (const int ignored : {SIGPIPE, SIGXFSZ, SIGTTIN}) std::signal(ignored, SIG_IGN);

  // Blocked signals are queued even for process 1, to which the kernel delivers no default action.
  sigset_t stops;
  sigemptyset(&stops);
  sigaddset(&stops, SIGINT);
  sigaddset(&stops, SIGTERM);
  struct sigaction hang_up{};
  sigaction(SIGHUP, nullptr, &hang_up);
  if (hang_up.sa_handler != SIG_IGN) sigaddset(&stops, SIGHUP);  // Unless under nohup.
  sigprocmask(SIG_BLOCK, &stops, nullptr);
  return signalfd(-1, &stops, SFD_CLOEXEC);
}

}  // namespace

Console::Console() : signals_(catch_stop_signals()) {}

void Console::wait(Duration timeout, const Descriptors& sockets) {
  Descriptors watched{signals_.descriptor(), input_closed_ ? -1 : STDIN_FILENO};
  for (const int socket : sockets) watched.push_back(socket);
  const auto readable = wait_until_readable(watched, timeout);
  if (readable[0]) stop_requested_ = true;
  if (readable[1]) read_input();
}

void Console::read_input() {
  std::array<char, 512> buffer{};
  const ssize_t size = read(STDIN_FILENO, buffer.data(), buffer.size());
  if (size < 0 && errno == EAGAIN) return;
  const std::string_view text(buffer.data(), std::max<ssize_t>(size, 0));
  // Nobody types a zero byte: that is /dev/zero or the like, which never ends.
  input_closed_ = text.empty() || text.find('\0') != std::string_view::npos;
  for (const char letter : input_closed_ ? "\n" : text) {
    if (letter != '\n' && letter != '\r') {
      if (unfinished_line_.size() < max_console_line_bytes) unfinished_line_ += letter;
    } else if (!unfinished_line_.empty()) {
      lines_.push_back(std::exchange(unfinished_line_, {}));
    }
  }
}

}  // namespace gridfire
