#include "server/ops/queued_log.hpp"

#include "common/io/process.hpp"

namespace gridfire {

std::string lines_dropped(std::int64_t count) {
  return fmt::format("{} {} dropped here, because the output was not being taken", count,
                     count == 1 ? "line was" : "lines were");
}

QueuedLog::QueuedLog(LogFormat format)
    : format_(format),
      lines_(std::make_shared<LineWriter>(std::bind_front(write_to, StandardStream::errors), [format](auto count) {
        return log_line(format, Severity::warning, "log", lines_dropped(count));
      })) {}

ServerLog QueuedLog::log() const {
  return ServerLog([lines = std::weak_ptr(lines_), format = format_](auto severity, auto event, auto text) {
    if (const auto writer = lines.lock()) writer->write(log_line(format, severity, event, text));
  });
}

}  // namespace gridfire
