#pragma once

#include "server/sim/enemies/turn.hpp"

namespace gridfire {

/// Does what the enemy's move does once its wind-up is over. If it returns true, it has set a stage in which the move
/// goes on, and must be called again.
bool act(Turn& turn);

/// Whether a `mend` move would heal anyone.
bool anyone_to_mend(Turn& turn);

}  // namespace gridfire
