#pragma once

#include <SFML/System/Vector2.hpp>

#include <array>
#include <bitset>
#include <functional>

#include "client/platform/buttons.hpp"

namespace sf {
class Event;
}

namespace gridfire {

enum class Shortcut : std::uint8_t { none, select_all, copy, cut, paste };

/// One thing that the player did, on any device. Nothing past `EventReader` knows SFML's events.
struct InputEvent {
  enum class Kind : std::uint8_t { press, release, pointer, text, move_stick, aim_stick, focus_lost };

  Kind kind = Kind::press;
  Button button;
  /// The pointer's place in pixels, or a stick's tilt from -1 to 1.
  sf::Vector2f at;
  char32_t character = 0;
  bool repeat = false;  ///< A press that comes from holding the key.
  bool shift = false;
  Shortcut shortcut = Shortcut::none;

  [[nodiscard]] bool presses(Button which) const { return kind == Kind::press && button == which && !repeat; }
};

/// Turns a window's events into gestures. Triggers, the D-pad and the wheel become buttons.
class EventReader {
 public:
  using Listener = std::function<void(const InputEvent&)>;
  /// Gives the USB vendor of a gamepad, by which its buttons are numbered.
  using VendorOf = std::function<unsigned(unsigned gamepad)>;

  EventReader(Listener listener, VendorOf vendor_of)
      : listener_(std::move(listener)), vendor_of_(std::move(vendor_of)) {}

  void read(const sf::Event& event);

  [[nodiscard]] bool focused() const { return focused_; }

 private:
  void set(Button button, bool down);
  /// Presses and releases `button` as `tilt` passes thresholds that lie apart, so that a trembling hand presses once.
  void set_by_tilt(Button button, float tilt);
  void read_key(const sf::Event& event);
  void read_axis(const sf::Event& event);
  void let_go();

  Listener listener_;
  VendorOf vendor_of_;
  std::bitset<std::size(button_names)> down_;
  sf::Vector2f move_stick_;
  sf::Vector2f aim_stick_;
  bool focused_ = true;
};

}  // namespace gridfire
