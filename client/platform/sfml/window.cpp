#include "client/platform/window.hpp"

#include <SFML/Graphics/RenderWindow.hpp>
#include <SFML/System/Err.hpp>
#include <SFML/Window/Context.hpp>

#include <sstream>

#include "client/platform/desktop/gamepads.hpp"
#include "client/platform/sfml/display.hpp"
#include "client/platform/sfml/events.hpp"
#include "client/platform/sfml/strings.hpp"
#include "client/platform/sfml/surface.hpp"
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
Vec2i usual_window_size(Vec2i screen) {
  const int times = std::max(1, std::min(screen.x / 1700, screen.y / 950));
  return {std::min(1280 * times, screen.x), std::min(720 * times, screen.y)};
}

/// A size that was kept from a larger screen is not used.
Vec2i first_window_size(const WindowSettings& settings, Vec2i screen) {
  const std::optional<Vec2i> last = settings.last_size;
  return settings.size.value_or(last && last->x <= screen.x && last->y <= screen.y ? *last : usual_window_size(screen));
}

class SfmlWindow : public SfmlSurface<Window, GuardedWindow> {
 public:
  SfmlWindow(const WindowSettings& settings, const InputListener& listener)
      : input_(listener),
        gamepads_(listener),
        icon_(settings.icon),
        first_size_(first_window_size(settings, target_.screen_size())),
        full_screen_(settings.full_screen) {
    create();
  }

  bool poll() override {
    const WindowNews news = read_events(target_, input_);
    // The grab goes with a window that is hidden, though it may be back within this frame.
    if (news.lost_focus) ungrab();
    if (gamepads_.poll(focused())) target_.keep_screen_awake();
    return news.closed;
  }

  void set_viewport(std::optional<RectI> area) override {
    const Vec2 whole(size());
    const Rect part = area ? Rect(*area) : Rect({}, whole);
    viewport_ = {{part.left / whole.x, part.top / whole.y}, {part.width / whole.x, part.height / whole.y}};
  }

  [[nodiscard]] std::optional<Vec2i> chosen_size() const override {
    const Vec2i windowed = full_screen_ ? windowed_size_ : size();
    // A window that is minimised has no size.
    return windowed == first_size_ || std::min(windowed.x, windowed.y) < 100 ? std::nullopt : std::optional(windowed);
  }

  void rumble(int pad, const Rumble& rumble) override { gamepads_.rumble(pad, rumble); }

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
    pointer_grabbed_ = pointer_grabbed_ || grab_pointer(target_);
  }

 private:
  void ungrab() {
    if (pointer_grabbed_) release_pointer(target_);
    pointer_grabbed_ = false;
  }

  void create() {
    context_hold_.reset();
    pointer_grabbed_ = false;
    // SFML remarks on what the driver lacks, which is worth showing only if no window comes of it.
    std::stringbuf remarks;
    std::streambuf* const errors = sf::err().rdbuf(&remarks);
    // SFML crashes on a display that lists no modes. A window without a frame covers that one.
    const WindowFrame frame = !full_screen_                                 ? WindowFrame::usual
                              : sf::VideoMode::getFullscreenModes().empty() ? WindowFrame::none
                                                                            : WindowFrame::full_screen;
    create_window(target_, full_screen_ ? target_.screen_size() : windowed_size_, from_utf8(title_), frame);
    target_.setVerticalSyncEnabled(true);
    sf::err().rdbuf(errors);
    if (!target_.isOpen()) throw Error("The window could not be opened. Check the graphics driver. {}", remarks.str());
    context_hold_.emplace();
    vsync_ = has_swap_control();
    finish_ = sf::Context::getFunction("glFinish");
    target_.setMouseCursorVisible(pointer_shown_);
    if (!icon_.rgba.empty()) set_icon(target_, icon_);
  }

  std::optional<ContextHold> context_hold_;
  sf::GlFunctionPointer finish_ = nullptr;
  InputTracker input_;
  Gamepads gamepads_;
  Bitmap icon_;
  std::string title_ = "Gridfire";
  Vec2i first_size_;
  Vec2i windowed_size_ = first_size_;
  bool full_screen_;
  bool vsync_ = false;
  bool pointer_shown_ = true;
  bool pointer_grabbed_ = false;
};

}  // namespace

std::unique_ptr<Window> open_window(const WindowSettings& settings, const InputListener& listener) {
  return std::make_unique<SfmlWindow>(settings, listener);
}

}  // namespace gridfire
