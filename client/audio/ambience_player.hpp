#pragma once

#include "client/assets/ambience.hpp"
#include "client/audio/sampler.hpp"
#include "common/core/random.hpp"

namespace gridfire {

/// Plays a theme's beds of noise and its calls. One theme fades out before the next fades in.
class AmbiencePlayer {
 public:
  /// `wanted` is null for silence.
  void mix_into(AudioBus& bus, const Ambience* wanted, float gain, const SoundBank& bank);

 private:
  /// One side of one bed.
  struct Gust {
    TwoPoleFilter filter;
    float turns = 0;
  };

  float between(float low, float high);
  void blow(SampleBlock& side, Gust& gust, const NoiseBed& bed, float pace, float gain);

  const Ambience* ambience_ = nullptr;
  float fade_ = 0;
  std::array<Gust, 4> gusts_;
  Sampler calls_;
  Random random_;
};

}  // namespace gridfire
