#pragma once

// The calls that go to the window system directly, because SFML lacks them or gets them wrong. x11.cpp or
// no_x11.cpp defines them.

#include "client/platform/sfml/versions.hpp"

namespace gridfire {

/// Throws `Error` where SFML would abort: without a display, or on one without OpenGL. It keeps its connection, as an X
/// server starts afresh when its last client leaves.
class DisplayGuard {
 public:
  DisplayGuard();
  DisplayGuard(const DisplayGuard&) = delete;
  DisplayGuard& operator=(const DisplayGuard&) = delete;
  ~DisplayGuard();  // NOLINT(performance-trivially-destructible): X11 has one.

  /// Gives the main screen's size.
  [[nodiscard]] Vec2i screen_size() const;
  /// Starts the screen saver's wait anew, which a gamepad does not do by itself.
  void keep_screen_awake() const;

 private:
  [[maybe_unused]] void* display_ = nullptr;
};

// The rest need the window to be the active target.

/// Keeps the pointer inside the window. It fails while another program holds the pointer, as when a title bar is
/// dragged. SFML 2.5 cannot take its own grab a second time, and every version sleeps for 250 ms when one is refused.
bool grab_pointer(sf::Window& window);
void release_pointer(sf::Window& window);

/// Says whether the driver can make a swap wait for the screen. SFML only prints a remark if it cannot.
bool has_swap_control();

}  // namespace gridfire
