#pragma once

// An enemy makes its moves in turn. Each is a warning, an act and a rest.

#include "server/sim/enemies/turn.hpp"

namespace gridfire {

/// Starts the next move, if the enemy has rested and the move can work from here. Says whether it did.
bool begin_move(Turn& turn);

/// Steers and aims on a turn in the middle of a move.
void continue_move(Turn& turn, Fixed speed);

/// Runs when a stage's time is up, and on every tick of a rush or a hold.
void advance_move(Turn& turn);

/// Ends the present move, if there is one, lets go of a player, and rests before the next.
void break_off(World& world, Enemy& enemy);

}  // namespace gridfire
