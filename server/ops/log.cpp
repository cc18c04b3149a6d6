#include "server/ops/log.hpp"

#include <fmt/chrono.h>

#include "common/core/text.hpp"
#include "common/io/process.hpp"
#include "common/io/system.hpp"
#include "server/ops/report.hpp"

namespace gridfire {

std::string log_line(LogFormat format, Severity severity, std::string_view event, std::string_view text) {
  constexpr std::size_t max_bytes = 2000;
  const std::string clean = clean_text(text, max_bytes);
  const std::string_view level = severity == Severity::warning ? "warning" : "info";
  const auto time = std::chrono::system_clock::now();
  const std::time_t seconds = std::chrono::system_clock::to_time_t(time);
  if (format == LogFormat::text) {
    return fmt::format("{:%Y-%m-%d %H:%M:%S} {:<7} {:<8} {}", local_time(seconds), level, event, clean);
  }
  return fmt::format(R"({{"time":"{:%Y-%m-%dT%H:%M:%S}.{:03}Z","level":"{}","event":{},"message":{}}})",
                     fmt::gmtime(seconds), time.time_since_epoch() / 1ms % 1000, level, json_string(event),
                     json_string(clean));
}

ServerLog::ServerLog(LogFormat format)
    : sink_([format](Severity severity, std::string_view event, std::string_view text) {
        write_to(StandardStream::errors, log_line(format, severity, event, text) + '\n');
      }) {}

}  // namespace gridfire
