#pragma once

#include <array>
#include <string_view>

namespace gridfire {

/// A band of noise that swells and sinks, such as wind or a furnace.
struct NoiseBed {
  float hertz;
  float damping;  ///< The band is this wide, as a share of its pitch. A narrow one howls.
  float gain;
  float swell_seconds;
};

/// A sound of the folder "ambience" that comes now and then, from anywhere.
struct AmbientCall {
  std::string_view sound;
  float mean_seconds;
};

/// Says how a theme sounds when nothing happens, and how it answers when something does.
struct Ambience {
  std::string_view theme;
  float tail_seconds;  ///< The reverb falls by 60 dB in this time.
  float tail_hertz;    ///< Above this pitch it dies sooner.
  float wetness;       ///< This share of each effect goes to the reverb.
  std::array<NoiseBed, 2> beds;
  std::array<AmbientCall, 3> calls;
};

/// Returns null for an unknown theme.
const Ambience* find_ambience(std::string_view theme);

}  // namespace gridfire
