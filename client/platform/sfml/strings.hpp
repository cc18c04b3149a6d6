#pragma once

#include <SFML/System/String.hpp>

#include <string>
#include <string_view>

namespace gridfire {

inline sf::String from_utf8(std::string_view text) { return sf::String::fromUtf8(text.begin(), text.end()); }

inline std::string to_utf8(const sf::String& text) {
  const auto bytes = text.toUtf8();
  return {bytes.begin(), bytes.end()};
}

}  // namespace gridfire
