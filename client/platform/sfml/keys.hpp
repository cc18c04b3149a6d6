#pragma once

#include <SFML/Config.hpp>
#include <SFML/Window/Event.hpp>

#include "client/platform/buttons.hpp"

/// From SFML 2.6, keys go by their place on the keyboard. Before that, they go by what is printed on them.
#define GRIDFIRE_SFML_SCANCODES (SFML_VERSION_MAJOR > 2 || SFML_VERSION_MINOR >= 6)

namespace gridfire {

/// Gives no button for a key that the game has no name for.
Button button_of(const sf::Event::KeyEvent& event);

}  // namespace gridfire
