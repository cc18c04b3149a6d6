#pragma once

#include "client/ui/hud/key_names.hpp"
#include "client/ui/widgets/gui.hpp"

namespace gridfire {

/// Explains the game with the player's own controls. Returns false once the player is done.
bool draw_how_to_play(Gui& gui, const KeyNames& keys);

}  // namespace gridfire
