#pragma once

#include <fmt/core.h>

#include <array>
#include <functional>
#include <string_view>

#include "server/host/host_settings.hpp"

namespace gridfire {

enum class LogFormat : std::uint8_t { text, json };
constexpr std::array<std::string_view, 2> log_format_names{"text", "json"};

/// One line with the time, whatever the text holds. It has no line break.
std::string log_line(LogFormat format, Severity severity, std::string_view event, std::string_view text);

/// Where a server's events go. Any thread may write, and a copy may outlive the server.
class ServerLog {
 public:
  using Sink = std::function<void(Severity, std::string_view event, std::string_view text)>;

  explicit ServerLog(Sink sink) : sink_(std::move(sink)) {}
  /// Writes to standard error and waits for it, which suits a command that has no tick.
  explicit ServerLog(LogFormat format);

  /// `event` is a fixed word, such as "join", for programs to filter by.
  void write(Severity severity, std::string_view event, std::string_view text) const { sink_(severity, event, text); }

  template <class... Args>
  void info(std::string_view event, fmt::format_string<Args...> format, Args&&... args) const {
    write(Severity::info, event, fmt::format(format, std::forward<Args>(args)...));
  }
  template <class... Args>
  void warn(std::string_view event, fmt::format_string<Args...> format, Args&&... args) const {
    write(Severity::warning, event, fmt::format(format, std::forward<Args>(args)...));
  }

 private:
  Sink sink_;
};

}  // namespace gridfire
