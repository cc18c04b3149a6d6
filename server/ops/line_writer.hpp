#pragma once

#include <string>

#include "common/io/worker.hpp"

namespace gridfire {

/// Writes lines to a stream that may stall, such as a paused terminal or a pipe that nobody reads, and never makes its
/// caller wait. Lines that find the backlog full, or that the stream refuses, are dropped and counted.
class LineWriter {
 public:
  static constexpr std::size_t max_backlog_bytes = std::size_t{1} << 20;

  /// It may block, and returns false on an error. It runs on another thread, and may outlive the writer.
  using Stream = std::function<bool(std::string_view text)>;
  /// Makes the line that stands in place of `count` dropped ones. It runs where `Stream` does.
  using GapLine = std::function<std::string(std::int64_t count)>;

  LineWriter(Stream stream, GapLine gap_line);
  /// Waits for the backlog to be written, but for under a second, and less if the stream takes nothing.
  ~LineWriter();

  /// Any thread may call this. The line has no line break.
  void write(std::string_view line) const;
  /// The lines dropped since the start.
  [[nodiscard]] std::int64_t dropped() const;

 private:
  struct Backlog;
  std::shared_ptr<Backlog> backlog_;
  Worker worker_;
};

}  // namespace gridfire
