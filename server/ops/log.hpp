#pragma once

#include <fmt/core.h>

#include <array>
#include <memory>
#include <string_view>

#include "server/host/host_settings.hpp"

namespace spdlog {
class logger;
}

namespace gridfire {

enum class LogFormat : std::uint8_t { text, json };
constexpr std::array<std::string_view, 2> log_format_names{"text", "json"};

/// One line on standard error for each event, whatever the text holds. Any thread may write.
class ServerLog {
 public:
  explicit ServerLog(LogFormat format);

  /// `event` is a fixed word, such as "join", for programs to filter by.
  void write(Severity severity, std::string_view event, std::string_view text) const;

  template <class... Args>
  void info(std::string_view event, fmt::format_string<Args...> format, Args&&... args) const {
    write(Severity::info, event, fmt::format(format, std::forward<Args>(args)...));
  }
  template <class... Args>
  void warn(std::string_view event, fmt::format_string<Args...> format, Args&&... args) const {
    write(Severity::warning, event, fmt::format(format, std::forward<Args>(args)...));
  }

 private:
  LogFormat format_;
  std::shared_ptr<spdlog::logger> logger_;
};

}  // namespace gridfire
