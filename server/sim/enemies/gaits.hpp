#pragma once

#include "server/sim/enemies/turn.hpp"

namespace gridfire {

/// Walks as the enemy's kind does between moves.
void follow_gait(Turn& turn, Fixed speed);

/// Walks on, and turns at random now and then or when the way is blocked.
void roam(Turn& turn, Fixed speed);

/// Sidesteps a bullet that is about to hit, if its kind can and it has rested since the last. Says whether it did.
bool dodge(Turn& turn);

}  // namespace gridfire
