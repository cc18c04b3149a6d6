#pragma once

#include <optional>

#include "client/ui/widgets/canvas.hpp"
#include "client/ui/widgets/navigator.hpp"

namespace gridfire {

/// Lets a gamepad type: the stick picks a key and A presses it. X deletes, Y is a space, LB shifts, and B closes it.
class PadKeyboard {
 public:
  void open() {
    *this = {};
    open_ = true;
  }
  void close() { open_ = false; }
  [[nodiscard]] bool is_open() const { return open_; }

  /// Takes this frame's menu key from all the widgets. Returns what a real keyboard would have sent, which for the key
  /// Done is Enter. A click or a real key closes it.
  std::optional<InputEvent> steer(Navigator& navigator);
  /// Draws the keys, and returns the room above them for the text.
  Box draw(Canvas& canvas, PadStyle style) const;

 private:
  std::optional<InputEvent> press_key();

  bool open_ = false;
  bool shifted_ = false;
  int row_ = 1;
  int column_ = 0;
};

}  // namespace gridfire
