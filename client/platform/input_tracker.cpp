#include "client/platform/input_tracker.hpp"

namespace gridfire {

void InputTracker::send(InputEvent event) const {
  event.pad = pad_;
  event.pad_style = pad_style_;
  listener_(event);
}

void InputTracker::press_key(Button key, bool shift, Shortcut shortcut) {
  if (!key) return;
  const bool repeat = down_[key.index()];
  down_[key.index()] = true;
  send({.button = key, .repeat = repeat, .shift = shift, .shortcut = shortcut});
}

void InputTracker::set(Button button, bool down) {
  // Every window hears the gamepad, in focus or not.
  if (!button || down_[button.index()] == down || (button.on_gamepad() && !focused_)) return;
  down_[button.index()] = down;
  send({.kind = down ? InputEvent::Kind::press : InputEvent::Kind::release, .button = button});
}

void InputTracker::type(char32_t character) {
  if (character >= ' ' && character != 0x7f) send({.kind = InputEvent::Kind::text, .character = character});
}

void InputTracker::move_pointer(Vec2 at) {
  if (focused_) send({.kind = InputEvent::Kind::pointer, .at = at});
}

void InputTracker::click(Button button, bool down, Vec2 at) {
  send({.kind = InputEvent::Kind::pointer, .at = at});
  set(button, down);
}

void InputTracker::scroll(bool up) {
  if (!focused_) return;
  for (const bool down : {true, false}) set(up ? Button("Wheel up") : Button("Wheel down"), down);
}

void InputTracker::set_by_tilt(Button button, float amount) {
  set(button, amount > (down_[button.index()] ? 0.3F : 0.5F));
}

void InputTracker::tilt(PadAxis axis, float amount) {
  if (!focused_) return;
  switch (axis) {
    case PadAxis::move_x:
    case PadAxis::move_y: {
      const bool sideways = axis == PadAxis::move_x;
      (sideways ? move_stick_.x : move_stick_.y) = amount;
      send({.kind = InputEvent::Kind::move_stick, .at = move_stick_});
      set_by_tilt(sideways ? Button("Stick left") : Button("Stick up"), -amount);
      return set_by_tilt(sideways ? Button("Stick right") : Button("Stick down"), amount);
    }
    case PadAxis::aim_x:
    case PadAxis::aim_y:
      (axis == PadAxis::aim_x ? aim_stick_.x : aim_stick_.y) = amount;
      return send({.kind = InputEvent::Kind::aim_stick, .at = aim_stick_});
    // A trigger is pressed from a quarter of its way.
    case PadAxis::left_trigger:
      return set_by_tilt("Pad LT", 2 * amount);
    case PadAxis::right_trigger:
      return set_by_tilt("Pad RT", 2 * amount);
  }
}

void InputTracker::set_focus(bool focused) {
  focused_ = focused;
  if (!focused) release_all();
}

void InputTracker::unplug() {
  release_all();
  send({.kind = InputEvent::Kind::unplugged});
}

void InputTracker::release_all() {
  down_.reset();
  move_stick_ = aim_stick_ = {};
  send({.kind = InputEvent::Kind::focus_lost});
}

}  // namespace gridfire
