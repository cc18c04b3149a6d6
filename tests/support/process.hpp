#pragma once

#include <csignal>
#include <filesystem>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "tests/support/eventually.hpp"
#include "tests/support/scratch_folder.hpp"

namespace gridfire {

/// The path of one of the built programs, such as "gridfire-server".
std::string program(std::string_view name);

/// A real process. Its home and XDG folders are scratch ones unless `environment` names others, and it inherits no
/// GRIDFIRE_ or AGONES_ variable. It is killed with this object, and when the test program dies.
class TestProcess {
 public:
  /// `command[0]` is a path or is found on PATH. An entry of `environment` is "NAME=value", or "NAME" to unset it.
  explicit TestProcess(const std::vector<std::string>& command, const std::vector<std::string>& environment = {});
  TestProcess(const TestProcess&) = delete;
  TestProcess& operator=(const TestProcess&) = delete;
  ~TestProcess();

  [[nodiscard]] int id() const { return id_; }
  /// All that it has written so far.
  [[nodiscard]] std::string output() const { return folder_.read("stdout"); }
  [[nodiscard]] std::string errors() const { return folder_.read("stderr"); }
  /// Waits for `text` on either stream. False if the process ends without it.
  bool says(std::string_view text);

  void type(std::string_view text) const;
  void close_input();
  void signal(int number) const;

  bool running();
  /// Waits for the end. The exit code; 128 plus the number of the signal that killed it; -1 if it runs on.
  int wait(Duration limit = patience);

 private:
  ScratchFolder folder_;
  int id_ = 0;
  int input_ = -1;
  std::optional<int> exit_code_;
};

struct Finished {
  int exit_code = 0;
  std::string output;
  std::string errors;
};

/// Runs a `TestProcess` to its end, with nothing on its standard input.
Finished run_to_end(const std::vector<std::string>& command, const std::vector<std::string>& environment = {});

/// Moves the calling thread, and the processes that it starts, into a new network that has only loopback, until this
/// object goes. That takes root's rights: without them `entered()` is false.
class PrivateNetwork {
 public:
  PrivateNetwork();
  PrivateNetwork(const PrivateNetwork&) = delete;
  PrivateNetwork& operator=(const PrivateNetwork&) = delete;
  ~PrivateNetwork();

  [[nodiscard]] bool entered() const { return entered_; }

 private:
  int previous_;
  bool entered_;
};

}  // namespace gridfire
