#include "client/platform/buttons.hpp"

#include <SFML/System/String.hpp>

#include <iterator>

namespace gridfire {

std::string Button::label() const {
#if SFML_VERSION_MINOR >= 6
  if (name().size() == 1 && !digit()) {
    const auto printed = sf::Keyboard::getDescription(static_cast<sf::Keyboard::Scancode>(button_names[index_].key));
    std::string text;
    sf::Utf32::toUtf8(printed.begin(), printed.end(), std::back_inserter(text));
    if (text.size() == 1 && text[0] >= 'a' && text[0] <= 'z') text[0] = static_cast<char>(text[0] - 'a' + 'A');
    return text;
  }
#endif
  return std::string(name().substr(name().starts_with("Pad ") && name()[4] <= 'Z' ? 4 : 0));
}

}  // namespace gridfire
