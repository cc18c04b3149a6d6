#pragma once

#include "client/assets/sounds.hpp"

namespace gridfire {

constexpr int samples_per_second = 44100;

/// Makes one channel of the sound from its recipe.
std::vector<std::int16_t> synthesise(Sound sound);

}  // namespace gridfire
