#pragma once

#include <utility>

#include "client/platform/input_event.hpp"

namespace gridfire {

/// Says what becomes of an input event.
enum class PadRoute : std::uint8_t {
  first_player,
  join,     ///< A guest joins with this gamepad.
  no_room,  ///< A guest would join, but the screen is full.
  hint,     ///< Whoever holds this gamepad is to be told how to join.
  ignored,
};

/// Describes the window at the time of an event.
struct WindowSeats {
  bool in_match = false;
  bool has_guests = false;
  bool has_room = true;  ///< Another guest can join, or take the place of one whose gamepad is gone.
};

/// Decides who gets the gamepads that no guest holds. The first player has the keyboard, the mouse, and the gamepad
/// that it last used while alone. Start on any other gamepad lets a guest join.
class PadRouter {
 public:
  /// `first_player` is sent the releases that it would miss when a gamepad passes to a guest.
  explicit PadRouter(InputListener first_player) : first_player_(std::move(first_player)) {}

  /// Takes every event but those of the guests' gamepads.
  PadRoute route(const InputEvent& event, WindowSeats seats);

 private:
  PadRoute route_own_pad(const InputEvent& event);
  PadRoute route_other_pad(const InputEvent& event, WindowSeats seats);
  PadRoute pass_to_guest(int pad);

  InputListener first_player_;
  int own_pad_ = 0;       ///< This is the first player's, or zero if it has none.
  bool on_keys_ = false;  ///< The first player's last press was on the keyboard or the mouse.
  int hinted_pad_ = 0;
};

}  // namespace gridfire
