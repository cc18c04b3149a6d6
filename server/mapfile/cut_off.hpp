#pragma once

#include <algorithm>
#include <string_view>

namespace gridfire {

/// Removes the text up to and including `separator` from the front of `text`, and returns what stood before it.
inline std::string_view cut_off(std::string_view& text, std::string_view separator) {
  const std::string_view front = text.substr(0, text.find(separator));
  text.remove_prefix(std::min(text.size(), front.size() + separator.size()));
  return front;
}

}  // namespace gridfire
