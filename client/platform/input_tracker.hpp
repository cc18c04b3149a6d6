#pragma once

#include <bitset>

#include "client/platform/input_event.hpp"

namespace gridfire {

/// A stick's axis runs from -1 to 1, rightwards or downwards. A trigger's runs from 0, at rest, to 1.
enum class PadAxis : std::uint8_t { move_x, move_y, aim_x, aim_y, left_trigger, right_trigger };

/// Turns what devices report into input events, by the rules that every platform shares. It knows which buttons are
/// down, makes buttons of the triggers and the wheel, and releases everything when the focus goes.
class InputTracker {
 public:
  /// Its events carry `pad`.
  explicit InputTracker(InputListener listener, int pad = 0) : listener_(std::move(listener)), pad_(pad) {}

  /// A key that is already down repeats.
  void press_key(Button key, bool shift = false, Shortcut shortcut = Shortcut::none);
  /// Does nothing if the button is already so.
  void set(Button button, bool down);
  void type(char32_t character);
  void move_pointer(Vec2 at);
  void click(Button button, bool down, Vec2 at);
  void scroll(bool up);
  /// `kind` is `touch_down`, `touch_move` or `touch_up`.
  void touch(InputEvent::Kind kind, int finger, Vec2 at) { send({.kind = kind, .at = at, .finger = finger}); }
  void tilt(PadAxis axis, float amount);
  void set_focus(bool focused);
  void set_pad_style(PadStyle style) { pad_style_ = style; }
  /// Releases everything, and says that the gamepad is gone.
  void unplug();

  [[nodiscard]] bool focused() const { return focused_; }
  [[nodiscard]] bool is_down(Button button) const { return down_[button.index()]; }

 private:
  void send(InputEvent event) const;
  void release_all();
  /// The thresholds for pressing and for releasing lie apart, so that a trembling hand presses once.
  void set_by_tilt(Button button, float amount);

  InputListener listener_;
  int pad_;
  PadStyle pad_style_ = PadStyle::xbox;
  std::bitset<std::size(button_names)> down_;
  Vec2 move_stick_;
  Vec2 aim_stick_;
  bool focused_ = true;
};

}  // namespace gridfire
