#pragma once

// What a pilot makes of a royale's ring.

#include "common/pilot/goal.hpp"

namespace gridfire {

enum class RingUrgency : std::uint8_t {
  none,
  soon,  ///< It should set out, but has time to fight and to loot on the way.
  now,
};

RingUrgency ring_urgency(const Perception& seen);

/// Returns the place nearest to `target` of those that are a short walk away. A pilot crosses a large map in such
/// legs, so that a thousand of them need no search of all of it.
Vec leg_towards(const Perception& seen, Vec target, Pathfinder& paths);

}  // namespace gridfire
