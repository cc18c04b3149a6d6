#pragma once

#include "client/ui/hud/hud_view.hpp"
#include "client/ui/menus/lobby/room_link.hpp"
#include "client/ui/widgets/gui.hpp"

namespace gridfire {

/// The result leaves this width free at the left of the HUD's area.
constexpr float chat_width_beside_result = 256;

/// Says how a finished match is announced on this screen.
struct Headline {
  Phrase text;
  Tint tint;
  Sound sound = Sound::victory;
};

Headline result_of(const HudView& view);
/// Says how the match ended, how far the party came, and its totals.
Phrase describe_result(const HudState& hud_state, EntityId own);

/// Draws who won, the scores, the awards, the evening's points and the ballot. Returns whether the player asked for the
/// lobby.
bool draw_result(Gui& gui, const HudView& view, RoomLink& room);

}  // namespace gridfire
