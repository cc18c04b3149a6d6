#pragma once

#include "server/sim/world.hpp"

namespace gridfire {

/// A tick does about this much work for effects, and the rest wait. An effect costs one, and one more for each body
/// that it reaches and each bullet that it fires.
constexpr int effect_work_in_tick = 1024;

/// Applies pending effects, oldest first, and those that they set off, until this tick's work is spent. This tick's
/// history frame must have been recorded.
void run_effects(World& world);

/// The player's bullets, props, fires and pending effects go on working for their team, but lose their owner.
void disown_all(World& world, Player& player);

}  // namespace gridfire
