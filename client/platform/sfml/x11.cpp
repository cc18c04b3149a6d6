#include "client/platform/sfml/x11.hpp"

#include <SFML/Window/Context.hpp>

#include <cstdlib>

#include "common/core/error.hpp"
#include "common/core/text.hpp"

// This header comes last, and this file is compiled on its own, because Xlib defines macros with common names.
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

DisplayGuard::DisplayGuard() : display_(XOpenDisplay(nullptr)) {
  if (display_ == nullptr) {
    const char* name = std::getenv("DISPLAY");
    throw Error(
        "There is no display to open a window on (DISPLAY is {}). Start the game from a desktop, or host without "
        "a window with gridfire-server.",
        name == nullptr ? "not set" : "'" + clean_text(name, 100) + "'");
  }
  if (int unused = 0; XQueryExtension(static_cast<Display*>(display_), "GLX", &unused, &unused, &unused) == 0) {
    XCloseDisplay(static_cast<Display*>(display_));
    throw Error("The display has no OpenGL. Install a graphics driver, such as libgl1-mesa-dri.");
  }
}

DisplayGuard::~DisplayGuard() { XCloseDisplay(static_cast<Display*>(display_)); }

bool grab_pointer(sf::WindowHandle window) {
  return XGrabPointer(connection_of_window(), window, True, 0, GrabModeAsync, GrabModeAsync, window, None,
                      CurrentTime) == GrabSuccess;
}

void release_pointer() { XUngrabPointer(connection_of_window(), CurrentTime); }

bool has_swap_control() {
  const auto query =
      reinterpret_cast<const char* (*)(Display*, int)>(sf::Context::getFunction("glXQueryExtensionsString"));
  Display* const display = connection_of_window();
  // SFML takes any of GLX_EXT_swap_control, GLX_MESA_swap_control and GLX_SGI_swap_control.
  return std::string_view(query(display, XDefaultScreen(display))).find("_swap_control") != std::string_view::npos;
}

}  // namespace gridfire
