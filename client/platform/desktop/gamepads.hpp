#pragma once

#include <map>

#include "client/platform/input_tracker.hpp"

namespace gridfire {

/// Reads every gamepad that SDL has a layout for, as they come and go. SDL does nothing else in the game.
class Gamepads {
 public:
  explicit Gamepads(InputListener listener);
  Gamepads(const Gamepads&) = delete;
  Gamepads& operator=(const Gamepads&) = delete;
  ~Gamepads();

  /// Hands the waiting events to the listener, while the window has the focus. Returns whether a button was pressed.
  bool poll(bool focused);
  void rumble(int pad, const Rumble& rumble) const;

 private:
  void plug_in(int device);

  InputListener listener_;
  std::map<int, InputTracker> pads_;  ///< By SDL's instance id.
  bool focused_ = true;
};

}  // namespace gridfire
