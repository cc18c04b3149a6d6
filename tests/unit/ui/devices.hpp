#pragma once

#include <SFML/Window/Event.hpp>

#include "client/platform/input_event.hpp"

namespace gridfire {

/// A keyboard, a mouse and a gamepad that make the events that a window would.
class Devices {
 public:
  explicit Devices(EventReader::Listener listener)
      : reader_(std::move(listener), [this](unsigned) { return vendor; }) {}

  void key(Button button, bool down, bool shift = false) {
    sf::Event event{.type = down ? sf::Event::KeyPressed : sf::Event::KeyReleased};
    event.key = {};
    event.key.shift = shift;
#if SFML_VERSION_MINOR >= 6
    event.key.scancode = static_cast<sf::Keyboard::Scancode>(button_names[button.index()].key);
#else
    event.key.code = static_cast<sf::Keyboard::Key>(button_names[button.index()].key);
#endif
    reader_.read(event);
  }
  void tap(Button button, bool shift = false) {
    key(button, true, shift);
    key(button, false, shift);
  }
  void point(int x, int y) {
    sf::Event event{.type = sf::Event::MouseMoved};
    event.mouseMove = {x, y};
    reader_.read(event);
  }
  void mouse(int x, int y, bool down) {
    sf::Event event{.type = down ? sf::Event::MouseButtonPressed : sf::Event::MouseButtonReleased};
    event.mouseButton = {sf::Mouse::Left, x, y};
    reader_.read(event);
  }
  void wheel(float delta) {
    sf::Event event{.type = sf::Event::MouseWheelScrolled};
    event.mouseWheelScroll = {sf::Mouse::VerticalWheel, delta};
    reader_.read(event);
  }
  void axis(sf::Joystick::Axis which, float position) {
    sf::Event event{.type = sf::Event::JoystickMoved};
    event.joystickMove = {0, which, position};
    reader_.read(event);
  }
  void pad_tap(unsigned number) {
    for (const auto type : {sf::Event::JoystickButtonPressed, sf::Event::JoystickButtonReleased}) {
      sf::Event event{.type = type};
      event.joystickButton = {0, number};
      reader_.read(event);
    }
  }
  void happen(sf::Event::EventType type) { reader_.read({.type = type}); }

  unsigned vendor = 0x045e;

 private:
  EventReader reader_;
};

}  // namespace gridfire
