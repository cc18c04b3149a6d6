#include "client/platform/sfml/pointer_grab.hpp"

#include <SFML/Window/Context.hpp>

// Last, and compiled on its own, as it defines macros with common names.
// clang-format off
#include <X11/Xlib.h>
// clang-format on

namespace gridfire {
namespace {

/// A grab sends the pointer's events to the connection that made it, so it must be the one that SFML reads.
Display* connection_of_window() {
  return reinterpret_cast<Display* (*)()>(sf::Context::getFunction("glXGetCurrentDisplay"))();
}

}  // namespace

bool grab_pointer(sf::WindowHandle window) {
  return XGrabPointer(connection_of_window(), window, True, 0, GrabModeAsync, GrabModeAsync, window, None,
                      CurrentTime) == GrabSuccess;
}

void release_pointer() { XUngrabPointer(connection_of_window(), CurrentTime); }

}  // namespace gridfire
