#pragma once

#include <span>
#include <vector>

#include "client/assets/sounds.hpp"
#include "client/audio/signal.hpp"

namespace gridfire {

/// Holds every `Sound`, synthesised.
class SoundBank {
 public:
  SoundBank();

  [[nodiscard]] std::span<const std::int16_t> samples(Sound sound) const {
    return clips_[static_cast<std::size_t>(sound)];
  }
  /// Returns the sum of the squared samples, in seconds at full scale.
  [[nodiscard]] float energy(Sound sound) const { return energies_[static_cast<std::size_t>(sound)]; }

 private:
  std::vector<std::vector<std::int16_t>> clips_;
  std::vector<float> energies_;
};

/// Plays clips into the soundtrack: drums, ambient calls, and what effects send to the reverb.
class Sampler {
 public:
  /// A clip that would be one more is not played.
  static constexpr std::size_t most_voices = 32;

  Sampler() { voices_.reserve(most_voices); }

  /// The samples must outlive the sampler. `pitch` multiplies their speed.
  void play(std::span<const std::int16_t> samples, BusGains gains, float pitch = 1);
  void mix_into(AudioBus& bus);

 private:
  struct Playing {
    std::span<const std::int16_t> samples;
    BusGains gains;
    /// These two are in 65,536ths of a sample.
    std::uint64_t step;
    std::uint64_t position = 0;

    [[nodiscard]] bool ended() const { return (position >> 16) + 1 >= samples.size(); }
  };

  std::vector<Playing> voices_;
};

}  // namespace gridfire
