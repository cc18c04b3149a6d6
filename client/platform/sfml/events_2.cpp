// This file reads the events of SFML 2.

#include <SFML/Window/Event.hpp>

#include "client/platform/sfml/events.hpp"
#include "client/platform/sfml/keys.hpp"

namespace gridfire {
namespace {

void read_event(const sf::Event& event, InputTracker& input) {
  switch (event.type) {
    case sf::Event::GainedFocus:
    case sf::Event::LostFocus:
      return input.set_focus(event.type == sf::Event::GainedFocus);
    case sf::Event::KeyPressed:
      return read_key_press(event.key, input);
    case sf::Event::KeyReleased:
      return input.set(button_of(code_in(event.key)), false);
    case sf::Event::TextEntered:
      return read_text(event.text.unicode, input);
    case sf::Event::MouseMoved:
      return input.move_pointer(Vec2(Vec2i(event.mouseMove.x, event.mouseMove.y)));
    case sf::Event::MouseButtonPressed:
    case sf::Event::MouseButtonReleased:
      return input.click(button_of(event.mouseButton.button), event.type == sf::Event::MouseButtonPressed,
                         Vec2(Vec2i(event.mouseButton.x, event.mouseButton.y)));
    case sf::Event::MouseWheelScrolled:
      if (event.mouseWheelScroll.wheel == sf::Mouse::VerticalWheel) input.scroll(event.mouseWheelScroll.delta > 0);
      return;
    default:
      return;
  }
}

}  // namespace

WindowNews read_events(sf::Window& window, InputTracker& input) {
  WindowNews news;
  for (sf::Event event{}; window.pollEvent(event);) {
    news.closed |= event.type == sf::Event::Closed;
    news.lost_focus |= event.type == sf::Event::LostFocus;
    read_event(event, input);
  }
  return news;
}

}  // namespace gridfire
