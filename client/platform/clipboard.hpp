#pragma once

#include <functional>
#include <string>
#include <string_view>

namespace gridfire {

/// Its text is UTF-8. What `get` returns comes from other programs, so it needs cleaning.
struct TextClipboard {
  std::function<std::string()> get;
  std::function<void(std::string_view)> set;
};

TextClipboard system_clipboard();

}  // namespace gridfire
