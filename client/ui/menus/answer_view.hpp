#pragma once

#include "client/session/hud_state.hpp"
#include "client/ui/widgets/gui.hpp"

namespace gridfire {

/// Whether an answer is a list, which gets a page of its own.
bool is_list(const CommandAnswer& answer);
/// Draws a short answer over everything, for a few seconds after it came.
void draw_short_answer(Canvas& canvas, const CommandAnswer& answer, Instant now);
/// Returns false once the player has read it.
bool draw_answer_page(Gui& gui, const CommandAnswer& answer, int& page);

}  // namespace gridfire
