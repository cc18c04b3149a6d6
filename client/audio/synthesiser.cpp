#include "client/audio/synthesiser.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "common/core/random.hpp"

namespace gridfire {
namespace {

std::size_t samples_in(float seconds) { return static_cast<std::size_t>(seconds * samples_per_second); }

class Oscillator {
 public:
  float next(Timbre timbre, float hertz) {
    const float step = turn * hertz / samples_per_second;
    if (timbre == Timbre::rumble || timbre == Timbre::hiss) {
      // A state-variable filter, which gives both bands at once.
      const float noise = static_cast<float>(random_.between(-1000, 1000)) / 500;
      low_ += step * band_;
      band_ += step * (noise - low_ - 0.8F * band_);
      return timbre == Timbre::rumble ? low_ : band_;
    }
    phase_ = std::fmod(phase_ + step, turn);
    if (timbre == Timbre::bell) return std::sin(phase_ + 0.7F * std::sin(2 * phase_));
    return std::sin(timbre == Timbre::buzz ? phase_ + 1.7F * std::sin(phase_) : phase_);
  }

 private:
  static constexpr float turn = 2 * std::numbers::pi_v<float>;

  Random random_;
  float phase_ = 0;
  float low_ = 0;
  float band_ = 0;
};

void mix_in(std::vector<float>& mix, const Tone& tone) {
  const std::size_t start = samples_in(tone.delay);
  const std::size_t count = samples_in(tone.seconds);
  const auto length = static_cast<float>(count);
  const auto attack = static_cast<float>(samples_in(tone.attack));
  const float glide = std::pow(tone.to_hertz / tone.from_hertz, 1 / length);
  mix.resize(std::max(mix.size(), start + count));

  Oscillator oscillator;
  float hertz = tone.from_hertz;
  for (std::size_t index = 0; index < count; ++index, hertz *= glide) {
    const auto at = static_cast<float>(index);
    const float left = (length - at) / (length - attack);
    mix[start + index] +=
        tone.gain * (at < attack ? at / attack : left * left * left) * oscillator.next(tone.timbre, hertz);
  }
}

}  // namespace

std::vector<std::int16_t> synthesise(Sound sound) {
  std::vector<float> mix;
  for (const Tone& tone : recipe_of(sound)) mix_in(mix, tone);
  std::vector<std::int16_t> samples(mix.size());
  // Loud peaks are rounded off, not clipped.
  std::ranges::transform(mix, samples.begin(), [](float x) { return static_cast<std::int16_t>(std::tanh(x) * 30000); });
  return samples;
}

}  // namespace gridfire
