#pragma once

#include <fmt/core.h>

#include <stdexcept>
#include <string_view>
#include <utility>

namespace gridfire {

/// A failure that a person can act on: its text names the cause and the cure. Nothing that runs for each packet or
/// each tick throws.
class Error : public std::runtime_error {
 public:
  template <class... Args>
  explicit Error(fmt::format_string<Args...> format, Args&&... args)
      : std::runtime_error(fmt::format(format, std::forward<Args>(args)...)) {}
};

/// What `action` returns. If it throws `Error`, the text gets `origin` in front.
auto blaming(std::string_view origin, const auto& action) {
  try {
    return action();
  } catch (const Error& error) {
    throw Error("{}: {}", origin, error.what());
  }
}

}  // namespace gridfire
