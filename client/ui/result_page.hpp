#pragma once

#include "client/ui/gui.hpp"
#include "client/ui/hud_view.hpp"

namespace gridfire {

/// Whether the finished match went the way of the player or its side.
bool has_won(const HudView& view);

/// Who won, the scores and the ballot. `voted` is marked. Returns the choice that was clicked.
std::optional<int> draw_result(Gui& gui, const HudView& view, std::optional<int> voted);

}  // namespace gridfire
