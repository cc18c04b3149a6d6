#include "client/platform/input_event.hpp"

#include <SFML/Window/Event.hpp>

#include <span>

namespace gridfire {
namespace {

constexpr unsigned sony = 0x054c;
/// As Linux numbers them. The triggers are read from their axes.
constexpr Button xbox_buttons[] = {"Pad A",    "Pad B",     "Pad X", "Pad Y",  "Pad LB", "Pad RB",
                                   "Pad Back", "Pad Start", "",      "Pad L3", "Pad R3"};
constexpr Button sony_buttons[] = {"Pad A", "Pad B",    "Pad Y",     "Pad X", "Pad LB", "Pad RB", "",
                                   "",      "Pad Back", "Pad Start", "",      "Pad L3", "Pad R3"};
constexpr Button mouse_buttons[] = {"Left click", "Right click", "Middle click", "Mouse 4", "Mouse 5"};

Button numbered(std::span<const Button> buttons, unsigned number) {
  return number < buttons.size() ? buttons[number] : Button{};
}

Button button_of(const sf::Event::KeyEvent& event) {
#if SFML_VERSION_MINOR >= 6
  const int key = event.scancode;
#else
  const int key = event.code;
#endif
  for (const ButtonName& entry : button_names) {
    if (key >= 0 && entry.key == key) return *Button::named(entry.name);
  }
  return {};
}

/// These go by the letter, wherever it is on the keyboard.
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

}  // namespace

void EventReader::set(Button button, bool down) {
  if (!button || down_[button.index()] == down) return;
  down_[button.index()] = down;
  listener_({.kind = down ? InputEvent::Kind::press : InputEvent::Kind::release, .button = button});
}

void EventReader::set_by_tilt(Button button, float tilt) { set(button, tilt > (down_[button.index()] ? 0.3F : 0.5F)); }

void EventReader::read_key(const sf::Event& event) {
  const Button button = button_of(event.key);
  if (!button) return;
  const bool repeat = down_[button.index()];
  down_[button.index()] = true;
  listener_({.button = button, .repeat = repeat, .shift = event.key.shift, .shortcut = shortcut_of(event.key)});
}

void EventReader::read_axis(const sf::Event& event) {
  const float tilt = event.joystickMove.position / 100;
  const auto two_ways = [&](Button less, Button more) {
    set_by_tilt(less, -tilt);
    set_by_tilt(more, tilt);
  };
  switch (const sf::Joystick::Axis axis = event.joystickMove.axis) {
    case sf::Joystick::X:
    case sf::Joystick::Y:
      (axis == sf::Joystick::X ? move_stick_.x : move_stick_.y) = tilt;
      listener_({.kind = InputEvent::Kind::move_stick, .at = move_stick_});
      return axis == sf::Joystick::X ? two_ways("Stick left", "Stick right") : two_ways("Stick up", "Stick down");
    case sf::Joystick::U:
    case sf::Joystick::V:
      (axis == sf::Joystick::U ? aim_stick_.x : aim_stick_.y) = tilt;
      return listener_({.kind = InputEvent::Kind::aim_stick, .at = aim_stick_});
    // A trigger rests at -1, and is pressed from a quarter of its way. Exactly zero is one that has not reported yet.
    case sf::Joystick::Z:
      return set_by_tilt("Pad LT", tilt == 0 ? 0 : tilt + 1);
    case sf::Joystick::R:
      return set_by_tilt("Pad RT", tilt == 0 ? 0 : tilt + 1);
    case sf::Joystick::PovX:
      return two_ways("Pad left", "Pad right");
    case sf::Joystick::PovY:
      return two_ways("Pad up", "Pad down");
  }
}

void EventReader::let_go() {
  down_.reset();
  move_stick_ = aim_stick_ = {};
  listener_({.kind = InputEvent::Kind::focus_lost});
}

void EventReader::read(const sf::Event& event) {
  const auto point = [&](int x, int y) {
    listener_({.kind = InputEvent::Kind::pointer, .at = sf::Vector2f(sf::Vector2i(x, y))});
  };
  switch (event.type) {
    case sf::Event::GainedFocus:
      focused_ = true;
      return;
    case sf::Event::LostFocus:
      focused_ = false;
      return let_go();
    case sf::Event::JoystickDisconnected:
      return let_go();
    case sf::Event::KeyPressed:
      return read_key(event);
    case sf::Event::KeyReleased:
      return set(button_of(event.key), false);
    case sf::Event::TextEntered:
      if (event.text.unicode < ' ' || event.text.unicode == 0x7f) return;
      return listener_({.kind = InputEvent::Kind::text, .character = event.text.unicode});
    case sf::Event::MouseMoved:
      if (focused_) point(event.mouseMove.x, event.mouseMove.y);
      return;
    case sf::Event::MouseButtonPressed:
    case sf::Event::MouseButtonReleased:
      point(event.mouseButton.x, event.mouseButton.y);
      return set(numbered(mouse_buttons, event.mouseButton.button), event.type == sf::Event::MouseButtonPressed);
    case sf::Event::MouseWheelScrolled:
      if (focused_ && event.mouseWheelScroll.wheel == sf::Mouse::VerticalWheel) {
        const Button wheel = event.mouseWheelScroll.delta > 0 ? Button("Wheel up") : Button("Wheel down");
        set(wheel, true);
        set(wheel, false);
      }
      return;
    // Every window hears the gamepad, in focus or not.
    case sf::Event::JoystickMoved:
      if (focused_) read_axis(event);
      return;
    case sf::Event::JoystickButtonPressed:
    case sf::Event::JoystickButtonReleased:
      if (focused_) {
        const auto [gamepad, number] = event.joystickButton;
        set(vendor_of_(gamepad) == sony ? numbered(sony_buttons, number) : numbered(xbox_buttons, number),
            event.type == sf::Event::JoystickButtonPressed);
      }
      return;
    default:
      return;
  }
}

}  // namespace gridfire
