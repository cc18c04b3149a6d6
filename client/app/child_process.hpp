#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "common/io/files.hpp"

namespace gridfire {

/// The program of this name in the running program's own folder.
std::filesystem::path program_beside(std::string_view name);

/// Another program, spoken to in lines. Nothing here waits for it, save the destructor.
class ChildProcess {
 public:
  /// `environment` holds "NAME=value" entries on top of our own. Throws `Error` if the program cannot be started.
  ChildProcess(const std::filesystem::path& program, std::vector<std::string> arguments,
               std::vector<std::string> environment = {});
  ChildProcess(const ChildProcess&) = delete;
  ChildProcess& operator=(const ChildProcess&) = delete;
  /// Closes its input, and kills it if it is still there three seconds later.
  ~ChildProcess();

  /// The next whole line of its standard output.
  std::optional<std::string> read_line();
  /// Whether `read_line` has met the end of its output.
  [[nodiscard]] bool ended() const { return ended_; }
  void write_line(std::string_view line);

 private:
  std::optional<OpenFile> channel_;
  int id_ = 0;
  std::string unread_;
  bool ended_ = false;
};

}  // namespace gridfire
