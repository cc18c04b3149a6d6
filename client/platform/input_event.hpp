#pragma once

#include <functional>

#include "client/platform/buttons.hpp"
#include "client/platform/geometry.hpp"

namespace gridfire {

enum class Shortcut : std::uint8_t { none, select_all, copy, cut, paste };

/// One thing that the player did, on any device.
struct InputEvent {
  enum class Kind : std::uint8_t { press, release, pointer, text, move_stick, aim_stick, focus_lost };

  Kind kind = Kind::press;
  Button button;
  /// This is the pointer's place in pixels, or a stick's tilt from -1 to 1.
  Vec2 at;
  char32_t character = 0;
  bool repeat = false;  ///< The press comes from holding the key.
  bool shift = false;
  Shortcut shortcut = Shortcut::none;

  [[nodiscard]] bool presses(Button which) const { return kind == Kind::press && button == which && !repeat; }
};

using InputListener = std::function<void(const InputEvent&)>;

}  // namespace gridfire
