#pragma once

#include <SFML/Window/Window.hpp>

#include "client/platform/input_tracker.hpp"

namespace gridfire {

struct WindowNews {
  bool closed = false;
  bool lost_focus = false;  ///< It may be back already.
};

/// Passes on the waiting events of the keyboard, the mouse and the focus. events_2.cpp or events_3.cpp defines this.
WindowNews read_events(sf::Window& window, InputTracker& input);

}  // namespace gridfire
