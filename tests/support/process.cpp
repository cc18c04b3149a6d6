#include "tests/support/process.hpp"

#include <fcntl.h>
#include <sched.h>
#include <sys/prctl.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <cstdlib>
#include <map>
#include <utility>

#include "common/core/error.hpp"

namespace gridfire {
namespace {

std::vector<std::string> child_environment(const std::string& home, const std::vector<std::string>& changes) {
  const auto name_of = [](const std::string& entry) { return entry.substr(0, entry.find('=')); };
  std::map<std::string, std::string> by_name;
  for (char** inherited = environ; *inherited != nullptr; ++inherited) {
    const std::string entry = *inherited;
    if (entry.starts_with("GRIDFIRE_") || entry.starts_with("AGONES_") || entry.starts_with("XDG_")) continue;
    by_name[name_of(entry)] = entry;
  }
  by_name["HOME"] = "HOME=" + home;
  for (const std::string& entry : changes) by_name[name_of(entry)] = entry;

  std::vector<std::string> entries;
  for (const auto& [name, entry] : by_name) {
    if (entry != name) entries.push_back(entry);
  }
  return entries;
}

std::vector<char*> c_strings(const std::vector<std::string>& texts) {
  std::vector<char*> pointers;
  pointers.reserve(texts.size() + 1);
  for (const std::string& text : texts) pointers.push_back(const_cast<char*>(text.c_str()));
  pointers.push_back(nullptr);
  return pointers;
}

}  // namespace

std::string program(std::string_view name) { return std::filesystem::path(GRIDFIRE_PROGRAM_DIR) / name; }

TestProcess::TestProcess(const std::vector<std::string>& command, const std::vector<std::string>& environment) {
  const std::vector<std::string> variables = child_environment(folder_.path(), environment);
  const std::vector<char*> arguments = c_strings(command);
  const std::vector<char*> variable_pointers = c_strings(variables);
  const std::string output_path = folder_.path("stdout");
  const std::string errors_path = folder_.path("stderr");
  // A socket and not a pipe, so that typing to a dead process raises no SIGPIPE.
  std::array<int, 2> input{};
  if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, input.data()) != 0) throw Error("cannot make a socket pair");

  id_ = fork();
  if (id_ < 0) throw Error("cannot start {}", command.front());
  if (id_ == 0) {
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    dup2(input[0], STDIN_FILENO);
    dup2(open(output_path.c_str(), O_WRONLY | O_CREAT | O_CLOEXEC, 0600), STDOUT_FILENO);
    dup2(open(errors_path.c_str(), O_WRONLY | O_CREAT | O_CLOEXEC, 0600), STDERR_FILENO);
    execvpe(arguments.front(), arguments.data(), variable_pointers.data());
    perror(arguments.front());
    _exit(127);
  }
  close(input[0]);
  input_ = input[1];
}

TestProcess::~TestProcess() {
  signal(SIGKILL);
  wait();
  close_input();
}

bool TestProcess::says(std::string_view text) {
  const auto said = [&] { return (output() + errors()).find(text) != std::string::npos; };
  eventually([&] { return said() || !running(); });
  return said();
}

void TestProcess::type(std::string_view text) const { send(input_, text.data(), text.size(), MSG_NOSIGNAL); }

void TestProcess::close_input() {
  if (input_ >= 0) close(std::exchange(input_, -1));
}

void TestProcess::signal(int number) const {
  if (!exit_code_) kill(id_, number);
}

bool TestProcess::running() {
  int status = 0;
  if (!exit_code_ && waitpid(id_, &status, WNOHANG) == id_) {
    exit_code_ = WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
  }
  return !exit_code_;
}

int TestProcess::wait(Duration limit) {
  eventually([this] { return !running(); }, limit);
  return exit_code_.value_or(-1);
}

Finished run_to_end(const std::vector<std::string>& command, const std::vector<std::string>& environment) {
  TestProcess process(command, environment);
  process.close_input();
  const int exit_code = process.wait();
  return {exit_code, process.output(), process.errors()};
}

PrivateNetwork::PrivateNetwork()
    : previous_(open("/proc/thread-self/ns/net", O_RDONLY | O_CLOEXEC)), entered_(unshare(CLONE_NEWNET) == 0) {
  if (entered_) run_to_end({"ip", "link", "set", "lo", "up"});
}

PrivateNetwork::~PrivateNetwork() {
  if (entered_) setns(previous_, CLONE_NEWNET);
  close(previous_);
}

}  // namespace gridfire
