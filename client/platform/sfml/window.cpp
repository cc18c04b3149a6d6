#include "client/platform/window.hpp"

#include <SFML/Graphics/RenderWindow.hpp>
#include <SFML/System/Err.hpp>
#include <SFML/Window/Context.hpp>

#include <sstream>

#include "client/platform/sfml/event_reader.hpp"
#include "client/platform/sfml/strings.hpp"
#include "client/platform/sfml/surface.hpp"
#include "client/platform/sfml/x11.hpp"
#include "common/core/error.hpp"

namespace gridfire {
namespace {

/// SFML 2 allocates a guard whenever it binds a texture, unless the thread already has one. This is that guard, kept
/// from frame to frame. It must be made while the window is the active target, and end before the window does.
class ContextHold : private sf::GlResource {
  TransientContextLock guard_;
};

/// The guard is the first base, so that it checks the display before SFML uses it.
struct GuardedWindow : DisplayGuard, sf::RenderWindow {};

/// Gives 1280 x 720, or the multiple of it that suits a large screen, or less on a small one.
Vec2i usual_window_size() {
  const sf::VideoMode mode = sf::VideoMode::getDesktopMode();
  const Vec2i desktop(static_cast<int>(mode.width), static_cast<int>(mode.height));
  const int times = std::max(1, std::min(desktop.x / 1700, desktop.y / 950));
  return {std::min(1280 * times, desktop.x), std::min(720 * times, desktop.y)};
}

unsigned gamepad_vendor(unsigned gamepad) { return sf::Joystick::getIdentification(gamepad).vendorId; }

class SfmlWindow : public SfmlSurface<Window, GuardedWindow> {
 public:
  SfmlWindow(const WindowSettings& settings, InputListener listener)
      : input_(std::move(listener)),
        icon_(settings.icon),
        windowed_size_(settings.size.value_or(usual_window_size())),
        full_screen_(settings.full_screen) {
    create();
  }

  bool poll() override {
    bool closed = false;
    for (sf::Event event{}; target_.pollEvent(event);) {
      closed = closed || event.type == sf::Event::Closed;
      // The focus may be back within this frame, and the grab gone with a window that was hidden meanwhile.
      if (event.type == sf::Event::LostFocus) ungrab();
      read_window_event(event, input_);
      read_gamepad_event(event, gamepad_vendor, input_);
    }
    return closed;
  }

  void present() override {
    target_.display();
    if (!vsync_) return;
    // A driver queues frames, and blocks only at the first draw that has no free buffer, after the input was read.
    // Touching the next buffer and waiting for it moves that wait here.
    target_.clear();
    finish_();
  }

  [[nodiscard]] bool has_vsync() const override { return vsync_; }
  [[nodiscard]] bool focused() const override { return input_.focused(); }

  void set_full_screen(bool full_screen) override {
    if (full_screen == full_screen_) return;
    if (full_screen) windowed_size_ = size();
    full_screen_ = full_screen;
    create();
    // The old window takes the releases of its keys with it.
    for (const bool focus : {false, true}) input_.set_focus(focus);
  }

  void set_title(const std::string& title) override {
    if (title != title_) target_.setTitle(from_utf8(title));
    title_ = title;
  }

  void show_pointer(bool shown) override {
    if (shown != pointer_shown_) target_.setMouseCursorVisible(shown);
    pointer_shown_ = shown;
  }

  void confine_pointer(bool confined) override {
    if (!confined || !focused()) return ungrab();
    pointer_grabbed_ = pointer_grabbed_ || grab_pointer(target_.getSystemHandle());
  }

 private:
  void ungrab() {
    if (pointer_grabbed_) release_pointer();
    pointer_grabbed_ = false;
  }

  void create() {
    context_hold_.reset();
    pointer_grabbed_ = false;
    // SFML remarks on what the driver lacks, which is worth showing only if no window comes of it.
    std::stringbuf remarks;
    std::streambuf* const errors = sf::err().rdbuf(&remarks);
    target_.create(full_screen_ ? sf::VideoMode::getDesktopMode() : sf::VideoMode(windowed_size_.x, windowed_size_.y),
                   from_utf8(title_), full_screen_ ? sf::Style::Fullscreen : sf::Style::Default);
    target_.setVerticalSyncEnabled(true);
    sf::err().rdbuf(errors);
    if (!target_.isOpen()) throw Error("The window could not be opened. Check the graphics driver. {}", remarks.str());
    context_hold_.emplace();
    vsync_ = has_swap_control();
    finish_ = sf::Context::getFunction("glFinish");
    target_.setMouseCursorVisible(pointer_shown_);
    if (!icon_.rgba.empty()) target_.setIcon(icon_.size.x, icon_.size.y, icon_.rgba.data());
  }

  std::optional<ContextHold> context_hold_;
  sf::GlFunctionPointer finish_ = nullptr;
  InputTracker input_;
  Bitmap icon_;
  std::string title_ = "Gridfire";
  Vec2i windowed_size_;
  bool full_screen_;
  bool vsync_ = false;
  bool pointer_shown_ = true;
  bool pointer_grabbed_ = false;
};

}  // namespace

std::unique_ptr<Window> open_window(const WindowSettings& settings, InputListener listener) {
  return std::make_unique<SfmlWindow>(settings, std::move(listener));
}

}  // namespace gridfire
