#pragma once

#include "client/ui/hud/hud_view.hpp"

namespace gridfire {

/// Says how far the camera is outside the circle that the ring closes to, and where that is nearest.
struct WayToSafety {
  Vec place;
  int tiles = 0;
  bool burning = false;  ///< It is outside the ring itself.
};

/// Returns nothing for a player who is safe, or who has no body.
std::optional<WayToSafety> way_to_safety(const HudView& view);

/// Says who or what felled the player last, and with which weapon.
std::optional<Phrase> cause_of_death(const HudView& view);

/// Tells a player who is down, out or late in a royale what comes next.
Phrase royale_prospects(const HudView& view);

}  // namespace gridfire
