#pragma once

#include "client/assets/looks.hpp"
#include "client/audio/mixer.hpp"
#include "client/session/frame.hpp"

namespace gridfire {

/// Plays the frame's cues, and the edits in view, from where they happen. Of several that sound alike, only the
/// nearest is played. Friends' shots are softer than the player's own and than enemies' warnings.
void play_cues(const Frame& frame, const Looks& looks, Mixer& audio);

}  // namespace gridfire
