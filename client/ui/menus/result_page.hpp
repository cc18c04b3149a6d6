#pragma once

#include "client/ui/hud/hud_view.hpp"
#include "client/ui/widgets/gui.hpp"

namespace gridfire {

/// The result leaves this width free at the left of the HUD's area.
constexpr float chat_width_beside_result = 256;

/// Says how a finished match is announced on this screen.
struct MatchResult {
  Phrase text;
  Tint tint;
  Sound sound = Sound::victory;
};

MatchResult result_of(const HudView& view);

/// Draws who won, the scores and the ballot, with `voted` marked. Returns the choice that was clicked.
std::optional<int> draw_result(Gui& gui, const HudView& view, std::optional<int> voted);

}  // namespace gridfire
