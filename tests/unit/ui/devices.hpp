#pragma once

#include "client/platform/input_tracker.hpp"

namespace gridfire {

/// A keyboard, a mouse and a gamepad that report as a window's would.
class Devices : public InputTracker {
 public:
  using InputTracker::InputTracker;

  void key(Button button, bool down, bool shift = false) { down ? press_key(button, shift) : set(button, false); }
  void tap(Button button, bool shift = false) {
    key(button, true, shift);
    key(button, false);
  }
  void point(int x, int y) { move_pointer(Vec2(Vec2i(x, y))); }
  void mouse(float x, float y, bool down) { click("Left click", down, {x, y}); }
};

}  // namespace gridfire
