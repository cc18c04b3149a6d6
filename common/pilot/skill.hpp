#pragma once

#include <array>

#include "common/core/angle.hpp"
#include "common/rules/match_status.hpp"

namespace gridfire {

/// The ways in which a pilot falls short of perfect play.
struct Skill {
  Ticks glance;         ///< Between looks at the bodies. Meanwhile it takes them to keep their course.
  Ticks reaction;       ///< From seeing a new foe to turning on it.
  Fixed attention;      ///< How far away it takes on a foe.
  Angle turn;           ///< The most that its aim turns in a tick.
  Angle wobble;         ///< The most that its aim strays to each side.
  int least_lead = 0;   ///< Per cent of the right lead.
  int hesitation = 0;   ///< Per cent of the time in a fight that it holds its fire.
  int flat_footed = 0;  ///< Per cent of the time in a fight that it stands still.
  int dodging = 0;      ///< Per cent of enemies' shots that it tries to hop.
};

/// By `Level`.
inline constexpr std::array<Skill, 3> skills{{
    {Ticks{12}, Ticks{30}, tiles(10), degrees(6), degrees(15), 0, 35, 25, 40},
    {Ticks{8}, Ticks{18}, tiles(13), degrees(11), degrees(8), 40, 12, 12, 65},
    {Ticks{6}, Ticks{10}, tiles(17), degrees(18), degrees(4), 75, 0, 0, 90},
}};

}  // namespace gridfire
