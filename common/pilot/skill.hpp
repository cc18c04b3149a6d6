#pragma once

#include <array>

#include "common/core/angle.hpp"
#include "common/rules/match_status.hpp"

namespace gridfire {

/// The ways in which a pilot falls short of perfect play.
struct Skill {
  Ticks scan;           ///< The time between scans of the bodies, which it extrapolates meanwhile.
  Ticks reaction;       ///< The time from seeing a new target to aiming at it.
  Fixed attention;      ///< The range at which it engages a target.
  Angle turn;           ///< The most that its aim turns in a tick.
  Angle wobble;         ///< The most that its aim strays to each side.
  int least_lead = 0;   ///< Per cent of the right lead.
  int hesitation = 0;   ///< Per cent of the time in a fight that it holds its fire.
  int flat_footed = 0;  ///< Per cent of the time in a fight that it stands still.
  int dodging = 0;      ///< Per cent of enemies' shots that it sees in time to dodge.
};

/// The index is a `Level`.
inline constexpr std::array<Skill, 3> skills{{
    {Ticks{12}, Ticks{30}, tiles(10), degrees(6), degrees(15), 0, 35, 25, 40},
    {Ticks{8}, Ticks{18}, tiles(13), degrees(11), degrees(8), 40, 12, 12, 65},
    {Ticks{6}, Ticks{10}, tiles(17), degrees(18), degrees(4), 75, 0, 0, 90},
}};

}  // namespace gridfire
