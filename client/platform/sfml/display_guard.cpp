#include "client/platform/sfml/display_guard.hpp"

#include <cstdlib>

#include "common/core/error.hpp"
#include "common/core/text.hpp"

// Last, and compiled on its own, as it defines macros with common names.
// clang-format off
#include <X11/Xlib.h>
// clang-format on

namespace gridfire {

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

}  // namespace gridfire
