#pragma once

#include <string>
#include <utility>
#include <vector>

#include "common/io/files.hpp"
#include "common/io/system.hpp"

namespace gridfire {

/// The operator's ways in: lines on standard input, and the signals that ask a process to stop. It is also where the
/// server sleeps, so that one system call waits for everything. Make it before any thread or file.
class Console {
 public:
  Console();

  /// Sleeps for `timeout`, or until there is input, a signal, or something to read on one of `sockets`.
  void wait(Duration timeout, const Descriptors& sockets = {});

  [[nodiscard]] bool stop_requested() const { return stop_requested_; }
  [[nodiscard]] bool input_closed() const { return input_closed_; }
  std::vector<std::string> take_lines() { return std::exchange(lines_, {}); }

 private:
  void read_input();

  OpenFile signals_;
  bool stop_requested_ = false;
  bool input_closed_ = false;
  std::string unfinished_line_;
  std::vector<std::string> lines_;
};

}  // namespace gridfire
