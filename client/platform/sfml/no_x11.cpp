// On Windows and macOS, SFML's own calls serve.

#include <SFML/Window/Context.hpp>
#include <SFML/Window/Window.hpp>

#include "client/platform/sfml/display.hpp"

#ifdef _WIN32
#include <windows.h>
#endif

namespace gridfire {

DisplayGuard::DisplayGuard() = default;
DisplayGuard::~DisplayGuard() = default;

Vec2i DisplayGuard::screen_size() const { return size_of(sf::VideoMode::getDesktopMode()); }

void DisplayGuard::keep_screen_awake() const {
#ifdef _WIN32
  SetThreadExecutionState(ES_DISPLAY_REQUIRED | ES_SYSTEM_REQUIRED);
#endif
}

bool grab_pointer(sf::Window& window) {
  window.setMouseCursorGrabbed(true);
  return true;
}

void release_pointer(sf::Window& window) { window.setMouseCursorGrabbed(false); }

bool has_swap_control() {
#ifdef _WIN32
  return sf::Context::getFunction("wglSwapIntervalEXT") != nullptr;
#else
  return true;
#endif
}

}  // namespace gridfire
