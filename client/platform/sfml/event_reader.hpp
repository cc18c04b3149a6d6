#pragma once

#include <SFML/Window/Event.hpp>

#include "client/platform/input_tracker.hpp"

namespace gridfire {

/// Passes on an event of the keyboard, the mouse or the focus, and ignores any other.
void read_window_event(const sf::Event& event, InputTracker& input);

/// Gives the USB vendor of a gamepad, by which its buttons are numbered.
using VendorOf = unsigned (*)(unsigned gamepad);

/// Passes on an event of a gamepad, and ignores any other.
void read_gamepad_event(const sf::Event& event, VendorOf vendor_of, InputTracker& input);

}  // namespace gridfire
