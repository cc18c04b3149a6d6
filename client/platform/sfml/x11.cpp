#include <SFML/Window/Context.hpp>

#include <clocale>
#include <cstdlib>

#include "client/platform/sfml/display.hpp"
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
  // Dead keys compose by the rules of the locale, which SFML 2.5 leaves unset.
  std::setlocale(LC_CTYPE, "");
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

Vec2i DisplayGuard::screen_size() const {
  auto* const display = static_cast<Display*>(display_);
  // SFML asks only RandR, which a remote desktop may lack.
  if (int unused = 0; XQueryExtension(display, "RANDR", &unused, &unused, &unused) != 0) {
    if (const Vec2i size = size_of(sf::VideoMode::getDesktopMode()); size.x > 0) return size;
  }
  return {XDisplayWidth(display, XDefaultScreen(display)), XDisplayHeight(display, XDefaultScreen(display))};
}

void DisplayGuard::keep_screen_awake() const {
  XResetScreenSaver(static_cast<Display*>(display_));
  XFlush(static_cast<Display*>(display_));
}

bool grab_pointer(sf::Window& window) {
  return XGrabPointer(connection_of_window(), handle_of(window), True, 0, GrabModeAsync, GrabModeAsync,
                      handle_of(window), None, CurrentTime) == GrabSuccess;
}

void release_pointer(sf::Window& /*window*/) { XUngrabPointer(connection_of_window(), CurrentTime); }

bool has_swap_control() {
  const auto query =
      reinterpret_cast<const char* (*)(Display*, int)>(sf::Context::getFunction("glXQueryExtensionsString"));
  Display* const display = connection_of_window();
  // SFML takes any of GLX_EXT_swap_control, GLX_MESA_swap_control and GLX_SGI_swap_control.
  return std::string_view(query(display, XDefaultScreen(display))).find("_swap_control") != std::string_view::npos;
}

}  // namespace gridfire
