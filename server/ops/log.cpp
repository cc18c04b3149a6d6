#include "server/ops/log.hpp"

#include <spdlog/logger.h>
#include <spdlog/sinks/stdout_sinks.h>

#include "common/core/text.hpp"
#include "server/ops/report.hpp"

namespace gridfire {

ServerLog::ServerLog(LogFormat format)
    : format_(format),
      logger_(std::make_shared<spdlog::logger>("server", std::make_shared<spdlog::sinks::stderr_sink_mt>())) {
  if (format == LogFormat::json) {
    logger_->set_pattern(R"({"time":"%Y-%m-%dT%H:%M:%S.%eZ","level":"%l",%v})", spdlog::pattern_time_type::utc);
  } else {
    logger_->set_pattern("%Y-%m-%d %H:%M:%S %-7l %v");
  }
}

void ServerLog::write(Severity severity, std::string_view event, std::string_view text) const {
  constexpr std::size_t max_bytes = 2000;
  const std::string clean = clean_text(text, max_bytes);
  const std::string line = format_ == LogFormat::json
                               ? fmt::format(R"("event":{},"message":{})", json_string(event), json_string(clean))
                               : fmt::format("{:<8} {}", event, clean);
  logger_->log(severity == Severity::warning ? spdlog::level::warn : spdlog::level::info, spdlog::string_view_t(line));
}

}  // namespace gridfire
