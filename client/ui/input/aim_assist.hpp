#pragma once

#include "client/session/frame.hpp"

namespace gridfire {

/// Assistance acts on a foe that is at most this far from the stick's direction.
constexpr Angle assist_cone = degrees(14);

/// Bends a stick's aim towards the foe in sight that is nearest to it. The bend grows and fades smoothly, and is at
/// most a quarter of the cone, so aim never snaps and always follows the stick.
Angle assisted_aim(const Frame& frame, Angle aim);

}  // namespace gridfire
