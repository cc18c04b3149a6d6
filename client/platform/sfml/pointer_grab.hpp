#pragma once

#include <SFML/Window/WindowHandle.hpp>

namespace gridfire {

// SFML has a grab of its own, but in 2.5 it cannot be taken a second time, and in any version it sleeps for a quarter
// of a second when it is refused. Both of these need the window to be the active target.

/// Keeps the pointer inside the window. False while another program holds it, as when a title bar is dragged.
bool grab_pointer(sf::WindowHandle window);
void release_pointer();

}  // namespace gridfire
