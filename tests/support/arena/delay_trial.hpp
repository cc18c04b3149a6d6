#pragma once

#include "tests/support/arena/conditions.hpp"

namespace gridfire {

/// The times from a key press until the ground has scrolled by a pixel, in a window that is 640 pixels wide. They are
/// medians, and leave out the time that a frame takes to draw.
struct KeyToScreen {
  Duration own{};    ///< On the screen of the player who pressed the key.
  Duration other{};  ///< On the screen of a spectator who follows that player.
  Duration added{};  ///< From the first screen to the second.
  Duration ping{};   ///< What the player's session reports as its round trip.
};

/// A player who stands still presses a key at a random time, `presses` times over.
KeyToScreen time_key_to_screen(const Conditions& conditions, int presses);

/// How a player's two clocks took a sudden change of link.
struct LinkChange {
  /// Until the gap between the clocks had gone nine tenths of the way to its new range.
  Duration followed_after{};
  /// The extremes of either clock's speed from one frame to the next, where real time is 1. A jump shows here.
  double slowest = 1;
  double fastest = 1;
};

/// The worst of `changes` changes.
LinkChange follow_link_change(LinkTrouble from, LinkTrouble to, int changes);

}  // namespace gridfire
