#pragma once

#include "client/audio/mixer.hpp"
#include "client/session/frame.hpp"

namespace gridfire {

/// Plays the frame's cues from where they happen. Of several that sound alike, only the nearest is played.
void play_cues(const Frame& frame, Mixer& audio);

}  // namespace gridfire
