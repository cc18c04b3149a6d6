#pragma once

#include "client/platform/input_event.hpp"
#include "client/session/frame.hpp"

namespace gridfire {

/// Gives the strongest jolt that the player feels in this frame: a shot of its own, a wound, a death or a near blast.
std::optional<Rumble> rumble_for(const Frame& frame);

}  // namespace gridfire
