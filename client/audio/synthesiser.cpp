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
    const float step = hertz * (1.F / samples_per_second);
    if (timbre == Timbre::rumble || timbre == Timbre::hiss) {
      // A state-variable filter, which gives both bands at once.
      const float noise = static_cast<float>(random_.between(-1000, 1000)) * 0.002F;
      const float radians = 2 * std::numbers::pi_v<float> * step;
      low_ += radians * band_;
      band_ += radians * (noise - low_ - 0.8F * band_);
      return timbre == Timbre::rumble ? low_ : band_;
    }
    // The phase wraps after five turns, in which metal's overtone makes twelve.
    phase_ += step;
    if (phase_ >= 5) phase_ -= 5;
    if (timbre == Timbre::bell) return sine_of(phase_ + 0.11F * sine_of(2 * phase_));
    if (timbre == Timbre::metal) return sine_of(phase_ + 0.3F * sine_of(2.4F * phase_));
    return sine_of(timbre == Timbre::buzz ? phase_ + 0.27F * sine_of(phase_) : phase_);
  }

 private:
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
    const float beat = tone.flutter > 0 ? 0.55F + 0.45F * sine_of(at * tone.flutter / samples_per_second) : 1;
    mix[start + index] +=
        tone.gain * beat * (at < attack ? at / attack : left * left * left) * oscillator.next(tone.timbre, hertz);
  }
}

}  // namespace

std::vector<std::int16_t> synthesise(Sound sound) {
  std::vector<float> mix;
  for (const Tone& tone : recipe_of(sound)) mix_in(mix, tone);
  std::vector<std::int16_t> samples(mix.size());
  std::ranges::transform(mix, samples.begin(),
                         [](float level) { return static_cast<std::int16_t>(30000 * saturate(level)); });
  return samples;
}

}  // namespace gridfire
