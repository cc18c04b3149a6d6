#pragma once

#include <SFML/Graphics/RenderWindow.hpp>

#include "client/platform/sfml/context_hold.hpp"
#include "client/platform/sfml/display_guard.hpp"
#include "client/ui/widgets/text_edit.hpp"
#include "common/core/time.hpp"

namespace gridfire {

struct WindowOptions {
  std::optional<sf::Vector2u> size;
  std::optional<int> most_frames_per_second;
};

TextClipboard system_clipboard();

/// The window, its events and the pace of its frames.
class GameWindow {
 public:
  GameWindow(const WindowOptions& options, bool full_screen, EventReader::Listener listener);

  /// Hands the waiting gestures to the listener. Returns whether the player asked to close the window.
  bool poll();
  /// Shows the frame, and sleeps until the next is due. A menu in the background gets few.
  void present(bool in_menu);

  void set_full_screen(bool full_screen);
  void show_pointer(bool shown);
  /// A confined pointer stays inside the window, for as long as that has the focus.
  void confine_pointer(bool confined);
  void set_title(const std::string& title);
  sf::RenderWindow& target() { return window_; }

 private:
  void create();

  DisplayGuard guard_;
  sf::RenderWindow window_;
  std::optional<ContextHold> context_hold_;
  EventReader reader_;
  sf::Vector2u windowed_size_;
  bool full_screen_;
  bool pointer_shown_ = true;
  bool pointer_grabbed_ = false;
  std::string title_ = "Gridfire";
  Duration shortest_frame_{};
  Instant frame_due_;
};

}  // namespace gridfire
