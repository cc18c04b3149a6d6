#include <gmock/gmock.h>

#include "client/platform/sfml/event_reader.hpp"
#include "client/platform/sfml/keys.hpp"

namespace gridfire {
namespace {

using testing::ElementsAre;

class SfmlEvents : public testing::Test {
 protected:
  void axis(sf::Joystick::Axis which, float position) {
    sf::Event event{.type = sf::Event::JoystickMoved};
    event.joystickMove = {0, which, position};
    read_gamepad_event(event, nullptr, input);
  }
  void pad_tap(unsigned number, VendorOf vendor_of) {
    for (const auto type : {sf::Event::JoystickButtonPressed, sf::Event::JoystickButtonReleased}) {
      sf::Event event{.type = type};
      event.joystickButton = {0, number};
      read_gamepad_event(event, vendor_of, input);
    }
  }

  std::vector<std::string_view> pressed;
  InputTracker input{[this](const InputEvent& event) {
    if (event.presses(event.button)) pressed.push_back(event.button.name());
  }};
};

TEST_F(SfmlEvents, EveryKeyThatSettingsCanNameCanBePressed) {
  for (int code = -1; code < 127; ++code) {
    sf::Event event{.type = sf::Event::KeyPressed};
    event.key = {};
#if GRIDFIRE_SFML_SCANCODES
    event.key.scancode = static_cast<sf::Keyboard::Scancode>(code);
#else
    event.key.code = static_cast<sf::Keyboard::Key>(code);
#endif
    read_window_event(event, input);
  }
  std::vector<std::string_view> keys;
  std::ranges::copy_if(button_names, std::back_inserter(keys),
                       [](std::string_view name) { return Button::named(name)->on_keyboard(); });
  EXPECT_THAT(pressed, testing::UnorderedElementsAreArray(keys));
}

TEST_F(SfmlEvents, GamepadButtonsGoByTheirPlaceWhoeverMadeThePad) {
  pad_tap(3, [](unsigned) { return 0x045eU; });
  pad_tap(2, [](unsigned) { return 0x054cU; });
  EXPECT_THAT(pressed, ElementsAre("Pad Y", "Pad Y"));
}

TEST_F(SfmlEvents, TheDirectionPadTheLeftStickAndTheTriggersPressButtons) {
  axis(sf::Joystick::PovX, 100);
  axis(sf::Joystick::PovY, -100);
  axis(sf::Joystick::Y, 90);
  axis(sf::Joystick::R, -45);
  EXPECT_THAT(pressed, ElementsAre("Pad right", "Pad up", "Stick down", "Pad RT"));
}

TEST_F(SfmlEvents, ATriggerThatHasNotReportedYetIsAtRest) {
  axis(sf::Joystick::Z, 0);
  EXPECT_TRUE(pressed.empty());
}

TEST_F(SfmlEvents, AWindowWithoutTheFocusIgnoresTheGamepad) {
  read_window_event({.type = sf::Event::LostFocus}, input);
  pad_tap(0, [](unsigned) { return 0U; });
  axis(sf::Joystick::R, 100);
  EXPECT_TRUE(pressed.empty());
}

}  // namespace
}  // namespace gridfire
