#pragma once

#include <string>

#include "common/io/worker.hpp"

namespace gridfire {

/// Passes the lines of standard input to the loop. A worker reads them, since a terminal that is made non-blocking
/// stays so for the shell, and a file cannot be awaited at all.
class Console {
 public:
  /// Longer lines are cut.
  static constexpr std::size_t max_line_bytes = 1024;

  Console(EventLoop& loop, std::function<void(const std::string& line)> entered, Job closed);

 private:
  void read();
  void take(std::string_view text);

  std::function<void(const std::string&)> entered_;
  Job closed_;
  std::string unfinished_line_;
  Mailbox mailbox_;
  Worker worker_;
};

}  // namespace gridfire
