#include "client/app/game_window.hpp"

#include <SFML/OpenGL.hpp>
#include <SFML/System/Err.hpp>
#include <SFML/Window/Clipboard.hpp>
#include <SFML/Window/Context.hpp>
#include <SFML/Window/Event.hpp>

#include <sstream>
#include <thread>

#include "client/assets/assets.hpp"
#include "client/platform/sfml/pointer_grab.hpp"
#include "common/core/error.hpp"
#include "common/io/system.hpp"

namespace gridfire {
namespace {

sf::String from_utf8(std::string_view text) { return sf::String::fromUtf8(text.begin(), text.end()); }

/// 1280 x 720, or the multiple of it that suits a large screen, or less on a small one.
sf::Vector2u usual_window_size() {
  const sf::VideoMode desktop = sf::VideoMode::getDesktopMode();
  const unsigned times = std::max(1U, std::min(desktop.width / 1700, desktop.height / 950));
  return {std::min(1280 * times, desktop.width), std::min(720 * times, desktop.height)};
}

/// A graphics card waits for the screen, and the limit only matters where that fails. A software renderer waits for
/// nothing, and spends the processor's time on every frame.
int usual_frame_limit() {
  const auto get_string = reinterpret_cast<decltype(&glGetString)>(sf::Context::getFunction("glGetString"));
  const auto* renderer = reinterpret_cast<const char*>(get_string(GL_RENDERER));
  return renderer != nullptr && std::string_view(renderer).starts_with("llvmpipe") ? 60 : 250;
}

}  // namespace

TextClipboard system_clipboard() {
  return {.get =
              [] {
                const auto text = sf::Clipboard::getString().toUtf8();
                return std::string(text.begin(), text.end());
              },
          .set = [](std::string_view text) { sf::Clipboard::setString(from_utf8(text)); }};
}

GameWindow::GameWindow(const WindowOptions& options, bool full_screen, EventReader::Listener listener)
    : reader_(std::move(listener), [](unsigned gamepad) { return sf::Joystick::getIdentification(gamepad).vendorId; }),
      windowed_size_(options.size.value_or(usual_window_size())),
      full_screen_(full_screen) {
  create();
  shortest_frame_ = Duration(1s) / options.most_frames_per_second.value_or(usual_frame_limit());
}

void GameWindow::create() {
  context_hold_.reset();
  pointer_grabbed_ = false;
  // SFML remarks on what the driver lacks, which is worth showing only if no window comes of it.
  std::stringbuf remarks;
  std::streambuf* const errors = sf::err().rdbuf(&remarks);
  window_.create(full_screen_ ? sf::VideoMode::getDesktopMode() : sf::VideoMode(windowed_size_.x, windowed_size_.y),
                 from_utf8(title_), full_screen_ ? sf::Style::Fullscreen : sf::Style::Default);
  window_.setVerticalSyncEnabled(true);
  sf::err().rdbuf(errors);
  if (!window_.isOpen()) throw Error("The window could not be opened. Check the graphics driver. {}", remarks.str());
  context_hold_.emplace();
  window_.setMouseCursorVisible(pointer_shown_);
  const sf::Image icon = embedded_image("icon.png");
  window_.setIcon(icon.getSize().x, icon.getSize().y, icon.getPixelsPtr());
}

void GameWindow::set_full_screen(bool full_screen) {
  if (full_screen == full_screen_) return;
  if (full_screen) windowed_size_ = window_.getSize();
  full_screen_ = full_screen;
  create();
  // The old window takes the releases of its keys with it.
  for (const auto type : {sf::Event::LostFocus, sf::Event::GainedFocus}) reader_.read({.type = type});
}

void GameWindow::show_pointer(bool shown) {
  if (shown != pointer_shown_) window_.setMouseCursorVisible(shown);
  pointer_shown_ = shown;
}

void GameWindow::confine_pointer(bool confined) {
  const bool wanted = confined && reader_.focused();
  if (wanted == pointer_grabbed_) return;
  if (!wanted) release_pointer();
  pointer_grabbed_ = wanted && grab_pointer(window_.getSystemHandle());
}

void GameWindow::set_title(const std::string& title) {
  if (title != title_) window_.setTitle(from_utf8(title));
  title_ = title;
}

bool GameWindow::poll() {
  bool closed = false;
  for (sf::Event event{}; window_.pollEvent(event);) {
    closed = closed || event.type == sf::Event::Closed;
    // The focus may be back within this frame, and the grab gone with a window that was hidden meanwhile.
    if (event.type == sf::Event::LostFocus) confine_pointer(false);
    reader_.read(event);
  }
  return closed;
}

void GameWindow::present(bool in_menu) {
  window_.display();
  const Duration period = in_menu && !reader_.focused() ? std::max<Duration>(shortest_frame_, 50ms) : shortest_frame_;
  frame_due_ = std::max(frame_due_ + period, now());
  std::this_thread::sleep_for(frame_due_ - now());
}

}  // namespace gridfire
