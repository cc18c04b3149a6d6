#pragma once

#include "server/ops/line_writer.hpp"
#include "server/ops/log.hpp"

namespace gridfire {

/// Says that `count` lines of a stream are missing at this place.
std::string lines_dropped(std::int64_t count);

/// Writes a running server's log to standard error, and never makes the tick wait for it.
class QueuedLog {
 public:
  explicit QueuedLog(LogFormat format);

  /// The result may outlive this object, as the thread that loads a map does. It then writes nothing.
  [[nodiscard]] ServerLog log() const;
  [[nodiscard]] std::int64_t dropped() const { return lines_->dropped(); }

 private:
  LogFormat format_;
  std::shared_ptr<LineWriter> lines_;
};

}  // namespace gridfire
