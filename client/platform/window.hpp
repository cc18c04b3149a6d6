#pragma once

#include "client/platform/graphics.hpp"
#include "client/platform/input_event.hpp"

namespace gridfire {

struct WindowSettings {
  std::optional<Vec2i> size;  ///< By default the size suits the screen.
  bool full_screen = false;
  Bitmap icon;                     ///< This may be empty.
  std::optional<Vec2i> last_size;  ///< Without `size`, this is used if it fits on the screen.
};

/// The game's window and its input devices. It has no loop and never sleeps, because a browser calls the game for each
/// frame.
class Window : public Surface {
 public:
  /// Hands the waiting events to the listener. Returns whether the player asked to close the window.
  virtual bool poll() = 0;
  /// Shows the frame, and returns when the next can be drawn without queueing behind it. The next must cover the whole
  /// window.
  virtual void present() = 0;
  /// Says whether `present` can wait for the screen's refresh.
  [[nodiscard]] virtual bool has_vsync() const = 0;
  [[nodiscard]] virtual bool focused() const = 0;

  /// Gives the window's size outside full screen, if the player has changed it.
  [[nodiscard]] virtual std::optional<Vec2i> chosen_size() const { return std::nullopt; }

  /// Makes the views that are set from now on cover only `area`, which is in pixels. A page is never split.
  virtual void set_viewport(std::optional<RectI> /*area*/) {}
  /// `pad` is that of an `InputEvent`.
  virtual void rumble(int pad, const Rumble& rumble) = 0;
  virtual void set_full_screen(bool full_screen) = 0;
  virtual void set_title(const std::string& title) = 0;
  virtual void show_pointer(bool shown) = 0;
  /// A confined pointer stays inside the window, for as long as the window has the focus.
  virtual void confine_pointer(bool confined) = 0;
  /// Says on which pixel the caret is, while the player can type. A phone shows its keyboard for that long.
  virtual void expect_text(std::optional<Vec2> /*caret*/) {}
  /// Returns true once after a browser has taken the graphics away and given them back. Each `RenderTexture` is then
  /// blank, and other textures are as they were.
  virtual bool lost_render_textures() { return false; }
};

/// Throws `Error` if there is no display, or no OpenGL on it.
std::unique_ptr<Window> open_window(const WindowSettings& settings, const InputListener& listener);

}  // namespace gridfire
