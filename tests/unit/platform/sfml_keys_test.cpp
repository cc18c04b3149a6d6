#include <gmock/gmock.h>

#include "client/platform/sfml/keys.hpp"

namespace gridfire {
namespace {

constexpr int key_codes = GRIDFIRE_SFML_SCANCODES ? 146 : 101;

TEST(SfmlKeys, EveryKeyThatSettingsCanNameCanBePressed) {
  std::vector<Button> found;
  for (int code = -1; code < key_codes; ++code) found.push_back(button_of(static_cast<KeyCode>(code)));
  for (const std::string_view name : button_names) {
    const Button button = *Button::named(name);
    EXPECT_TRUE(!button.on_keyboard() || std::ranges::count(found, button) > 0) << name;
  }
}

TEST(SfmlKeys, CtrlWithALetterOfAnotherScriptIsItsShortcutAndTypesNothing) {
  std::vector<InputEvent> events;
  InputTracker input([&](const InputEvent& event) { events.push_back(event); });
  input.press_key("Ctrl");
  read_text(U'м', input);
  read_text(U'я', input);
  EXPECT_EQ(std::ranges::count(events, Shortcut::paste, &InputEvent::shortcut), 1);
  EXPECT_EQ(std::ranges::count(events, InputEvent::Kind::text, &InputEvent::kind), 0);
  EXPECT_FALSE(input.is_down("V"));

  input.press_key("Alt");
  read_text(U'@', input);
  EXPECT_EQ(events.back().character, U'@');
}

}  // namespace
}  // namespace gridfire
