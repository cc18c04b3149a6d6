#pragma once

#include <functional>
#include <string>

#include "common/core/error.hpp"

namespace gridfire {

/// The text of the `Error` that `action` throws, or "accepted".
inline std::string refusal_of(const std::function<void()>& action) {
  try {
    action();
  } catch (const Error& error) {
    return error.what();
  }
  return "accepted";
}

}  // namespace gridfire
