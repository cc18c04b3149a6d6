#pragma once

#include "client/ui/hud/hud_view.hpp"
#include "client/ui/widgets/gui.hpp"

namespace gridfire {

/// What the result leaves free at the left of the HUD's area.
constexpr float chat_width_beside_result = 256;

/// How a finished match is told to whoever is at this screen.
struct MatchResult {
  Phrase text;
  Tint tint;
  Sound sound = Sound::victory;
};

MatchResult result_of(const HudView& view);

/// Who won, the scores and the ballot. `voted` is marked. Returns the choice that was clicked.
std::optional<int> draw_result(Gui& gui, const HudView& view, std::optional<int> voted);

}  // namespace gridfire
