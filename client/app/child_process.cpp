#include "client/app/child_process.hpp"

#include <spawn.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <csignal>
#include <cstring>
#include <thread>

#include "common/core/error.hpp"
#include "common/core/time.hpp"

namespace gridfire {
namespace {

constexpr std::size_t longest_child_line = 1 << 20;

std::vector<char*> pointers_to(std::vector<std::string>& texts) {
  std::vector<char*> pointers;
  pointers.reserve(texts.size() + 1);
  for (std::string& text : texts) pointers.push_back(text.data());
  pointers.push_back(nullptr);
  return pointers;
}

}  // namespace

std::filesystem::path program_beside(std::string_view name) {
  std::error_code ignored;
  return std::filesystem::read_symlink("/proc/self/exe", ignored).parent_path() / name;
}

ChildProcess::ChildProcess(const std::filesystem::path& program, std::vector<std::string> arguments,
                           std::vector<std::string> environment) {
  // One socket is both its input and its output. Unlike a pipe, it can be written to without the risk of a signal.
  std::array<int, 2> ends{};
  if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()) != 0) {
    throw Error("{} could not be started: {}.", program.string(), std::strerror(errno));
  }
  channel_.emplace(ends[0]);
  const OpenFile theirs(ends[1]);

  arguments.insert(arguments.begin(), program.string());
  for (char** entry = environ; *entry != nullptr; ++entry) {
    const std::string_view inherited = *entry;
    const auto sets_it = [&](const std::string& own) {
      return own.starts_with(inherited.substr(0, inherited.find('=') + 1));
    };
    if (std::ranges::none_of(environment, sets_it)) environment.emplace_back(inherited);
  }
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_adddup2(&actions, theirs.descriptor(), STDIN_FILENO);
  posix_spawn_file_actions_adddup2(&actions, theirs.descriptor(), STDOUT_FILENO);
  const int failure = posix_spawn(&id_, program.c_str(), &actions, nullptr, pointers_to(arguments).data(),
                                  pointers_to(environment).data());
  posix_spawn_file_actions_destroy(&actions);
  if (failure != 0) {
    throw Error("{} could not be started: {}. It must be installed beside the game.", program.string(),
                std::strerror(failure));
  }
}

ChildProcess::~ChildProcess() {
  shutdown(channel_->descriptor(), SHUT_WR);
  for (Duration waited{}; waited < 3s; waited += 10ms) {
    if (waitpid(id_, nullptr, WNOHANG) != 0) return;
    std::this_thread::sleep_for(10ms);
  }
  kill(id_, SIGKILL);
  waitpid(id_, nullptr, 0);
}

std::optional<std::string> ChildProcess::read_line() {
  while (unread_.find('\n') == std::string::npos) {
    std::array<char, 4096> piece;
    const ssize_t size = recv(channel_->descriptor(), piece.data(), piece.size(), MSG_DONTWAIT);
    ended_ = size == 0 || (size < 0 && errno != EAGAIN && errno != EINTR) || unread_.size() > longest_child_line;
    if (size <= 0 || ended_) return std::nullopt;
    unread_.append(piece.data(), size);
  }
  std::string line = unread_.substr(0, unread_.find('\n'));
  unread_.erase(0, line.size() + 1);
  return line;
}

void ChildProcess::write_line(std::string_view line) {
  const std::string whole = std::string(line) + '\n';
  send(channel_->descriptor(), whole.data(), whole.size(), MSG_DONTWAIT | MSG_NOSIGNAL);
}

}  // namespace gridfire
