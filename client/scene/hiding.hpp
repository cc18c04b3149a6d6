#pragma once

// Shade lies where walls hide foes, and no foe is drawn there. The scene and the HUD both ask here.

#include "client/session/frame.hpp"
#include "client/session/hud_state.hpp"

namespace gridfire {

/// Walls hide nothing from a party, which has no rivals, or from whoever watches a replay.
bool walls_hide_foes(const Frame& frame, const HudState& hud_state);

/// Returns the place of the followed body, which a backdrop shows off its centre.
Point eye_of(const Frame& frame);

/// Returns whether the body is a foe that lies wholly in the shade.
bool is_hidden(const Frame& frame, const HudState& hud_state, const SeenBody& body);

}  // namespace gridfire
