#pragma once

#include <chrono>
#include <functional>

#include "client/platform/buttons.hpp"
#include "client/platform/geometry.hpp"

namespace gridfire {

enum class Shortcut : std::uint8_t { none, select_all, copy, cut, paste };

/// One thing that the player did, on any device.
struct InputEvent {
  // clang-format off
  enum class Kind : std::uint8_t {
    press, release, pointer, text, move_stick, aim_stick, focus_lost, unplugged, touch_down, touch_move, touch_up,
  };
  // clang-format on

  Kind kind = Kind::press;
  Button button;
  /// This is the pointer's or the finger's place in pixels, or a stick's tilt from -1 to 1.
  Vec2 at;
  char32_t character = 0;
  bool repeat = false;  ///< The press comes from holding the key.
  bool shift = false;
  Shortcut shortcut = Shortcut::none;
  int finger = 0;  ///< This is the same for all the events of one touch, and differs between fingers that are down.
  /// This tells the desktop's gamepads apart. It is zero for all else, and for a page's, which act as one.
  int pad = 0;
  PadStyle pad_style = PadStyle::xbox;

  [[nodiscard]] bool is_touch() const { return kind >= Kind::touch_down; }
  [[nodiscard]] bool presses(Button which) const { return kind == Kind::press && button == which && !repeat; }
};

/// Says how hard to run each of a gamepad's two motors, from 0 to 1.
struct Rumble {
  float heavy = 0;
  float light = 0;
  std::chrono::milliseconds length{};
};

using InputListener = std::function<void(const InputEvent&)>;

}  // namespace gridfire
