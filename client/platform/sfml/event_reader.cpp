#include "client/platform/sfml/event_reader.hpp"

#include <span>

#include "client/platform/sfml/keys.hpp"

namespace gridfire {
namespace {

constexpr unsigned sony = 0x054c;
/// Linux numbers the buttons so. The triggers are read from their axes.
constexpr Button xbox_buttons[] = {"Pad A",    "Pad B",     "Pad X", "Pad Y",  "Pad LB", "Pad RB",
                                   "Pad Back", "Pad Start", "",      "Pad L3", "Pad R3"};
constexpr Button sony_buttons[] = {"Pad A", "Pad B",    "Pad Y",     "Pad X", "Pad LB", "Pad RB", "",
                                   "",      "Pad Back", "Pad Start", "",      "Pad L3", "Pad R3"};
constexpr Button mouse_buttons[] = {"Left click", "Right click", "Middle click", "Mouse 4", "Mouse 5"};

Button numbered(std::span<const Button> buttons, unsigned number) {
  return number < buttons.size() ? buttons[number] : Button{};
}

/// Shortcuts go by the letter, wherever it is on the keyboard.
Shortcut shortcut_of(const sf::Event::KeyEvent& key) {
  if (key.shift && key.code == sf::Keyboard::Insert) return Shortcut::paste;
  if (!key.control || key.alt) return Shortcut::none;
  switch (key.code) {
    case sf::Keyboard::A:
      return Shortcut::select_all;
    case sf::Keyboard::C:
      return Shortcut::copy;
    case sf::Keyboard::X:
      return Shortcut::cut;
    case sf::Keyboard::V:
      return Shortcut::paste;
    default:
      return Shortcut::none;
  }
}

void read_axis(const sf::Event::JoystickMoveEvent& move, InputTracker& input) {
  const float tilt = move.position / 100;
  // A trigger rests at -1. Exactly zero comes from one that has not reported yet.
  const float pull = tilt == 0 ? 0 : (tilt + 1) / 2;
  const auto direction_pad = [&](Button less, Button more) {
    input.set(less, tilt < -0.5F);
    input.set(more, tilt > 0.5F);
  };
  // clang-format off
  switch (move.axis) {
    case sf::Joystick::X: return input.tilt(PadAxis::move_x, tilt);
    case sf::Joystick::Y: return input.tilt(PadAxis::move_y, tilt);
    case sf::Joystick::U: return input.tilt(PadAxis::aim_x, tilt);
    case sf::Joystick::V: return input.tilt(PadAxis::aim_y, tilt);
    case sf::Joystick::Z: return input.tilt(PadAxis::left_trigger, pull);
    case sf::Joystick::R: return input.tilt(PadAxis::right_trigger, pull);
    case sf::Joystick::PovX: return direction_pad("Pad left", "Pad right");
    case sf::Joystick::PovY: return direction_pad("Pad up", "Pad down");
  }
  // clang-format on
}

}  // namespace

void read_window_event(const sf::Event& event, InputTracker& input) {
  switch (event.type) {
    case sf::Event::GainedFocus:
    case sf::Event::LostFocus:
      return input.set_focus(event.type == sf::Event::GainedFocus);
    case sf::Event::KeyPressed:
      return input.press_key(button_of(event.key), event.key.shift, shortcut_of(event.key));
    case sf::Event::KeyReleased:
      return input.set(button_of(event.key), false);
    case sf::Event::TextEntered:
      return input.type(event.text.unicode);
    case sf::Event::MouseMoved:
      return input.move_pointer(Vec2(Vec2i(event.mouseMove.x, event.mouseMove.y)));
    case sf::Event::MouseButtonPressed:
    case sf::Event::MouseButtonReleased:
      return input.click(numbered(mouse_buttons, event.mouseButton.button), event.type == sf::Event::MouseButtonPressed,
                         Vec2(Vec2i(event.mouseButton.x, event.mouseButton.y)));
    case sf::Event::MouseWheelScrolled:
      if (event.mouseWheelScroll.wheel == sf::Mouse::VerticalWheel) input.scroll(event.mouseWheelScroll.delta > 0);
      return;
    default:
      return;
  }
}

void read_gamepad_event(const sf::Event& event, VendorOf vendor_of, InputTracker& input) {
  if (event.type == sf::Event::JoystickDisconnected) input.release_all();
  if (event.type == sf::Event::JoystickMoved) read_axis(event.joystickMove, input);
  if (event.type == sf::Event::JoystickButtonPressed || event.type == sf::Event::JoystickButtonReleased) {
    const auto [gamepad, number] = event.joystickButton;
    input.set(vendor_of(gamepad) == sony ? numbered(sony_buttons, number) : numbered(xbox_buttons, number),
              event.type == sf::Event::JoystickButtonPressed);
  }
}

}  // namespace gridfire
