#include "client/platform/sfml/keys.hpp"

#include <algorithm>

#include "client/platform/sfml/strings.hpp"

namespace gridfire {
namespace {

#if GRIDFIRE_SFML_SCANCODES
using KeyCodes = sf::Keyboard::Scan;
#else
using KeyCodes = sf::Keyboard::Key;
#endif

struct KeyMapping {
  Button button;
  KeyCode code;
};

// clang-format off
constexpr KeyMapping key_mappings[] = {
    {"A", KeyCodes::A}, {"B", KeyCodes::B}, {"C", KeyCodes::C}, {"D", KeyCodes::D}, {"E", KeyCodes::E},
    {"F", KeyCodes::F}, {"G", KeyCodes::G}, {"H", KeyCodes::H}, {"I", KeyCodes::I}, {"J", KeyCodes::J},
    {"K", KeyCodes::K}, {"L", KeyCodes::L}, {"M", KeyCodes::M}, {"N", KeyCodes::N}, {"O", KeyCodes::O},
    {"P", KeyCodes::P}, {"Q", KeyCodes::Q}, {"R", KeyCodes::R}, {"S", KeyCodes::S}, {"T", KeyCodes::T},
    {"U", KeyCodes::U}, {"V", KeyCodes::V}, {"W", KeyCodes::W}, {"X", KeyCodes::X}, {"Y", KeyCodes::Y},
    {"Z", KeyCodes::Z},
    {"1", KeyCodes::Num1}, {"2", KeyCodes::Num2}, {"3", KeyCodes::Num3}, {"4", KeyCodes::Num4}, {"5", KeyCodes::Num5},
    {"6", KeyCodes::Num6}, {"7", KeyCodes::Num7}, {"8", KeyCodes::Num8}, {"9", KeyCodes::Num9}, {"0", KeyCodes::Num0},
    {"[", KeyCodes::LBracket}, {"]", KeyCodes::RBracket}, {";", KeyCodes::Semicolon}, {",", KeyCodes::Comma},
    {".", KeyCodes::Period}, {"/", KeyCodes::Slash}, {"\\", KeyCodes::Backslash}, {"=", KeyCodes::Equal},
    {"-", KeyCodes::Hyphen},
#if GRIDFIRE_SFML_SCANCODES
    {"'", KeyCodes::Apostrophe}, {"`", KeyCodes::Grave}, {"Enter", KeyCodes::NumpadEnter},
#else
    {"'", KeyCodes::Quote}, {"`", KeyCodes::Tilde},
#endif
    {"Up", KeyCodes::Up}, {"Down", KeyCodes::Down}, {"Left", KeyCodes::Left}, {"Right", KeyCodes::Right},
    {"Esc", KeyCodes::Escape}, {"Space", KeyCodes::Space}, {"Enter", KeyCodes::Enter}, {"Tab", KeyCodes::Tab},
    {"Shift", KeyCodes::LShift}, {"Shift", KeyCodes::RShift}, {"Ctrl", KeyCodes::LControl},
    {"Ctrl", KeyCodes::RControl}, {"Alt", KeyCodes::LAlt}, {"Alt", KeyCodes::RAlt},
    {"Backspace", KeyCodes::Backspace}, {"Delete", KeyCodes::Delete}, {"Insert", KeyCodes::Insert},
    {"Home", KeyCodes::Home}, {"End", KeyCodes::End}, {"Page up", KeyCodes::PageUp}, {"Page down", KeyCodes::PageDown},
    {"F1", KeyCodes::F1}, {"F2", KeyCodes::F2}, {"F3", KeyCodes::F3}, {"F4", KeyCodes::F4}, {"F5", KeyCodes::F5},
    {"F6", KeyCodes::F6}, {"F7", KeyCodes::F7}, {"F8", KeyCodes::F8}, {"F9", KeyCodes::F9}, {"F10", KeyCodes::F10},
    {"F11", KeyCodes::F11}, {"F12", KeyCodes::F12},
    {"Num 0", KeyCodes::Numpad0}, {"Num 1", KeyCodes::Numpad1}, {"Num 2", KeyCodes::Numpad2},
    {"Num 3", KeyCodes::Numpad3}, {"Num 4", KeyCodes::Numpad4}, {"Num 5", KeyCodes::Numpad5},
    {"Num 6", KeyCodes::Numpad6}, {"Num 7", KeyCodes::Numpad7}, {"Num 8", KeyCodes::Numpad8},
    {"Num 9", KeyCodes::Numpad9},
};
// clang-format on

constexpr Button mouse_buttons[] = {"Left click", "Right click", "Middle click", "Mouse 4", "Mouse 5"};

struct ShortcutKey {
  Shortcut shortcut;
  sf::Keyboard::Key letter;
  Button button;
  /// The Russian, Greek, Hebrew, Arabic and Thai layouts have these on that key.
  std::u32string_view other_letters;
};

constexpr ShortcutKey shortcut_keys[] = {
    {Shortcut::select_all, sf::Keyboard::Key::A, "A", U"\u0444\u03b1\u05e9\u0634\u0e1f"},
    {Shortcut::copy, sf::Keyboard::Key::C, "C", U"\u0441\u03c8\u05d1\u0624\u0e41"},
    {Shortcut::cut, sf::Keyboard::Key::X, "X", U"\u0447\u03c7\u05e1\u0621\u0e1b"},
    {Shortcut::paste, sf::Keyboard::Key::V, "V", U"\u043c\u03c9\u05d4\u0631\u0e2d"}};

}  // namespace

Button button_of(KeyCode code) {
  const auto* mapping = std::ranges::find(key_mappings, code, &KeyMapping::code);
  return mapping == std::end(key_mappings) ? Button() : mapping->button;
}

Button button_of(sf::Mouse::Button button) {
  const auto number = static_cast<std::size_t>(button);
  return number < std::size(mouse_buttons) ? mouse_buttons[number] : Button();
}

Shortcut shortcut_of(sf::Keyboard::Key letter) {
  const auto* key = std::ranges::find(shortcut_keys, letter, &ShortcutKey::letter);
  return key == std::end(shortcut_keys) ? Shortcut::none : key->shortcut;
}

void read_text(char32_t character, InputTracker& input) {
  // On Windows, Ctrl with Alt is the key that types a layout's third characters.
  if (!input.is_down("Ctrl") || input.is_down("Alt")) return input.type(character);
  // Where X11 has no Latin layout, SFML tells a shortcut's letter only by the character that it types.
  for (const ShortcutKey& key : shortcut_keys) {
    if (key.other_letters.find(character) == std::u32string_view::npos) continue;
    const bool was_down = input.is_down(key.button);
    input.press_key(key.button, false, key.shortcut);
    input.set(key.button, was_down);
  }
}

std::string character_on_key(Button key) {
#if GRIDFIRE_SFML_SCANCODES
  return to_utf8(sf::Keyboard::getDescription(std::ranges::find(key_mappings, key, &KeyMapping::button)->code));
#else
  return std::string(key.name());
#endif
}

}  // namespace gridfire
