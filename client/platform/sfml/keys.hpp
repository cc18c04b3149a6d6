#pragma once

#include <SFML/Window/Keyboard.hpp>
#include <SFML/Window/Mouse.hpp>

#include "client/platform/input_tracker.hpp"
#include "client/platform/sfml/versions.hpp"

namespace gridfire {

#if GRIDFIRE_SFML_SCANCODES
using KeyCode = sf::Keyboard::Scancode;
KeyCode code_in(const auto& key_event) { return key_event.scancode; }
#else
using KeyCode = sf::Keyboard::Key;
KeyCode code_in(const auto& key_event) { return key_event.code; }
#endif

/// Gives no button for a key that the game has no name for.
Button button_of(KeyCode code);
Button button_of(sf::Mouse::Button button);

/// Gives what a letter does with Ctrl, or with Command on a Mac. It goes by the letter, wherever that is.
Shortcut shortcut_of(sf::Keyboard::Key letter);

void read_key_press(const auto& key, InputTracker& input) {
  const Shortcut shortcut = key.shift && key.code == sf::Keyboard::Key::Insert ? Shortcut::paste
                            : (key.control || key.system) && !key.alt          ? shortcut_of(key.code)
                                                                               : Shortcut::none;
  input.press_key(button_of(code_in(key)), key.shift, shortcut);
}

void read_text(char32_t character, InputTracker& input);

}  // namespace gridfire
