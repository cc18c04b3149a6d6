#include "client/platform/clipboard.hpp"

#include <SFML/Window/Clipboard.hpp>

#include "client/platform/sfml/strings.hpp"

namespace gridfire {

TextClipboard system_clipboard() {
  return {.get = [] { return to_utf8(sf::Clipboard::getString()); },
          .set = [](std::string_view text) { sf::Clipboard::setString(from_utf8(text)); }};
}

}  // namespace gridfire
