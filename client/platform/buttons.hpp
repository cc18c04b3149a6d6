#pragma once

#include <SFML/Config.hpp>
#include <SFML/Window/Keyboard.hpp>

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace gridfire {

// Keys go by their place on the keyboard where SFML tells it, and else by what is printed on them.
#if SFML_VERSION_MINOR >= 6
using KeyCodes = sf::Keyboard::Scan;
#else
using KeyCodes = sf::Keyboard;
#endif

struct ButtonName {
  std::string_view name;
  int key = -1;
};

/// The names that the settings file uses. A name that stands twice is one button.
// clang-format off
constexpr ButtonName button_names[] = {
    {""},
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
#if SFML_VERSION_MINOR >= 6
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
    {"Left click"}, {"Right click"}, {"Middle click"}, {"Mouse 4"}, {"Mouse 5"}, {"Wheel up"}, {"Wheel down"},
    {"Pad A"}, {"Pad B"}, {"Pad X"}, {"Pad Y"}, {"Pad LB"}, {"Pad RB"}, {"Pad LT"}, {"Pad RT"}, {"Pad Back"},
    {"Pad Start"}, {"Pad L3"}, {"Pad R3"}, {"Pad up"}, {"Pad down"}, {"Pad left"}, {"Pad right"},
    // The left stick, pushed most of the way: for menus.
    {"Stick up"}, {"Stick down"}, {"Stick left"}, {"Stick right"},
};
// clang-format on

/// A key, or a button of the mouse or of a gamepad; by default, none.
class Button {
 public:
  constexpr Button() = default;
  /// A name that is not in the table does not compile.
  consteval Button(const char* name) : Button(named(name).value()) {}

  static constexpr std::optional<Button> named(std::string_view name) {
    for (Button button; button.index_ < std::size(button_names); ++button.index_) {
      if (button.name() == name) return button;
    }
    return std::nullopt;
  }

  [[nodiscard]] constexpr std::string_view name() const { return button_names[index_].name; }
  [[nodiscard]] constexpr std::size_t index() const { return index_; }
  [[nodiscard]] constexpr bool on_keyboard() const { return button_names[index_].key >= 0; }
  [[nodiscard]] constexpr bool on_gamepad() const { return name().starts_with("Pad") || name().starts_with("Stick"); }
  /// From 0 for the key "1" to 8 for "9".
  [[nodiscard]] constexpr std::optional<int> digit() const {
    return name().size() == 1 && name()[0] >= '1' && name()[0] <= '9' ? std::optional(name()[0] - '1') : std::nullopt;
  }
  /// What is printed on it in the player's keyboard layout. Needs a display.
  [[nodiscard]] std::string label() const;

  constexpr explicit operator bool() const { return index_ != 0; }
  friend constexpr bool operator==(Button, Button) = default;

 private:
  std::size_t index_ = 0;
};

}  // namespace gridfire
