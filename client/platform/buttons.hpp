#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace gridfire {

/// Settings files store these names, so none may change. A key is named as on a US keyboard. The keys come first.
// clang-format off
constexpr std::string_view button_names[] = {
    "",
    "A", "B", "C", "D", "E", "F", "G", "H", "I", "J", "K", "L", "M",
    "N", "O", "P", "Q", "R", "S", "T", "U", "V", "W", "X", "Y", "Z",
    "1", "2", "3", "4", "5", "6", "7", "8", "9", "0",
    "[", "]", ";", ",", ".", "/", "\\", "=", "-", "'", "`",
    "Up", "Down", "Left", "Right", "Esc", "Space", "Enter", "Tab", "Shift", "Ctrl", "Alt",
    "Backspace", "Delete", "Insert", "Home", "End", "Page up", "Page down",
    "F1", "F2", "F3", "F4", "F5", "F6", "F7", "F8", "F9", "F10", "F11", "F12",
    "Num 0", "Num 1", "Num 2", "Num 3", "Num 4", "Num 5", "Num 6", "Num 7", "Num 8", "Num 9",
    "Left click", "Right click", "Middle click", "Mouse 4", "Mouse 5", "Wheel up", "Wheel down",
    "Pad A", "Pad B", "Pad X", "Pad Y", "Pad LB", "Pad RB", "Pad LT", "Pad RT", "Pad Back",
    "Pad Start", "Pad L3", "Pad R3", "Pad up", "Pad down", "Pad left", "Pad right",
    // For menus, the left stick presses these when it is pushed most of the way.
    "Stick up", "Stick down", "Stick left", "Stick right",
};
// clang-format on

/// Says whose names a gamepad's buttons have. `button_names` has those of the first.
enum class PadStyle : std::uint8_t { xbox, playstation, nintendo };

/// A key, or a button of the mouse or of a gamepad. The default is no button.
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

  [[nodiscard]] constexpr std::string_view name() const { return button_names[index_]; }
  [[nodiscard]] constexpr std::size_t index() const { return index_; }
  [[nodiscard]] bool on_keyboard() const;
  [[nodiscard]] bool on_gamepad() const;
  /// Gives 0 for the key "1", up to 8 for "9".
  [[nodiscard]] constexpr std::optional<int> digit() const {
    return name().size() == 1 && name()[0] >= '1' && name()[0] <= '9' ? std::optional(name()[0] - '1') : std::nullopt;
  }
  /// Gives what is printed on it, in the player's keyboard layout. It needs a display.
  [[nodiscard]] std::string label(PadStyle style = PadStyle::xbox) const;

  constexpr explicit operator bool() const { return index_ != 0; }
  friend constexpr bool operator==(Button, Button) = default;

 private:
  std::size_t index_ = 0;
};

/// Gives the character that the player's layout has on a letter's or a sign's key, in UTF-8.
std::string character_on_key(Button key);

}  // namespace gridfire
