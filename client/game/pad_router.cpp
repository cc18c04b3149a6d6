#include "client/game/pad_router.hpp"

namespace gridfire {

PadRoute PadRouter::route(const InputEvent& event, WindowSeats seats) {
  if (event.pad == 0) {
    if (event.kind == InputEvent::Kind::press) on_keys_ = true;
    return PadRoute::first_player;
  }
  const bool is_own = event.pad == own_pad_;
  const bool uses_another_device = on_keys_ || (own_pad_ != 0 && !is_own);
  if (seats.in_match && uses_another_device && event.presses("Pad Start")) {
    if (seats.has_room) return pass_to_guest(event.pad);
    if (!is_own) return PadRoute::no_room;
  }
  return is_own ? route_own_pad(event) : route_other_pad(event, seats);
}

PadRoute PadRouter::route_own_pad(const InputEvent& event) {
  if (event.kind == InputEvent::Kind::press) on_keys_ = false;
  if (event.kind == InputEvent::Kind::unplugged) own_pad_ = 0;
  return PadRoute::first_player;
}

PadRoute PadRouter::route_other_pad(const InputEvent& event, WindowSeats seats) {
  const bool press = event.kind == InputEvent::Kind::press;
  // A player who is alone may put down the keyboard for any pad, and so may one who has no device in hand.
  const bool may_take = !seats.in_match || (on_keys_ ? !seats.has_guests : own_pad_ == 0);
  if (!may_take) {
    const bool hints = press && seats.has_room && std::exchange(hinted_pad_, event.pad) != event.pad;
    return hints ? PadRoute::hint : PadRoute::ignored;
  }
  if (press) {
    own_pad_ = event.pad;
    return route_own_pad(event);
  }
  const bool tilts = event.kind == InputEvent::Kind::move_stick || event.kind == InputEvent::Kind::aim_stick;
  return tilts ? PadRoute::first_player : PadRoute::ignored;
}

PadRoute PadRouter::pass_to_guest(int pad) {
  if (pad == own_pad_) own_pad_ = 0;
  if (!on_keys_) return PadRoute::join;
  // Until now, the first player may have been getting this pad's stick and buttons.
  first_player_({.kind = InputEvent::Kind::move_stick, .pad = pad});
  for (const std::string_view name : button_names) {
    const Button button = *Button::named(name);
    if (button.on_gamepad()) first_player_({.kind = InputEvent::Kind::release, .button = button, .pad = pad});
  }
  return PadRoute::join;
}

}  // namespace gridfire
