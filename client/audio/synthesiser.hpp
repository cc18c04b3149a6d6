#pragma once

#include "client/assets/sounds.hpp"
#include "client/audio/signal.hpp"

namespace gridfire {

/// Makes one channel of the sound from its recipe.
std::vector<std::int16_t> synthesise(Sound sound);

}  // namespace gridfire
