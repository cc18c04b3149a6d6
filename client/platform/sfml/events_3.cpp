// This file reads the events of SFML 3.

#include <SFML/Window/Event.hpp>

#include "client/platform/sfml/events.hpp"
#include "client/platform/sfml/keys.hpp"

namespace gridfire {

WindowNews read_events(sf::Window& window, InputTracker& input) {
  using sf::Event;
  const auto place_in = [](const auto& event) { return Vec2(Vec2i(event.position.x, event.position.y)); };
  WindowNews news;
  window.handleEvents(
      [&](const Event::Closed&) { news.closed = true; }, [&](const Event::FocusGained&) { input.set_focus(true); },
      [&](const Event::FocusLost&) {
        news.lost_focus = true;
        input.set_focus(false);
      },
      [&](const Event::KeyPressed& key) { read_key_press(key, input); },
      [&](const Event::KeyReleased& key) { input.set(button_of(code_in(key)), false); },
      [&](const Event::TextEntered& text) { read_text(text.unicode, input); },
      [&](const Event::MouseMoved& move) { input.move_pointer(place_in(move)); },
      [&](const Event::MouseButtonPressed& click) { input.click(button_of(click.button), true, place_in(click)); },
      [&](const Event::MouseButtonReleased& click) { input.click(button_of(click.button), false, place_in(click)); },
      [&](const Event::MouseWheelScrolled& scroll) {
        if (scroll.wheel == sf::Mouse::Wheel::Vertical) input.scroll(scroll.delta > 0);
      });
  return news;
}

}  // namespace gridfire
