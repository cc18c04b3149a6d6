// The small parts that the synthesisers share.
#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>

namespace gridfire {

/// Most devices run at this rate, and so need not resample.
constexpr int samples_per_second = 48000;

/// The soundtrack is made in blocks. Notes start, and envelopes and filters move, only between blocks.
constexpr std::size_t block_frames = 64;
constexpr float block_seconds = static_cast<float>(block_frames) / samples_per_second;
using SampleBlock = std::array<float, block_frames>;

/// A feedback loop that is fed this never decays into denormal numbers, which are many times slower.
constexpr float denormal_guard = 1e-15F;

/// Says how much of a source goes to each channel of an `AudioBus`.
struct BusGains {
  float left = 0;
  float right = 0;
  float reverb = 0;
  float echo = 0;
};

/// `pan` runs from -1 to 1, and the power is the same at any.
inline BusGains panned(float gain, float pan, float reverb, float echo = 0) {
  return {gain * std::sqrt((1 - pan) / 2), gain * std::sqrt((1 + pan) / 2), gain * reverb, gain * echo};
}

struct AudioBus {
  SampleBlock left{};
  SampleBlock right{};
  SampleBlock reverb{};
  SampleBlock echo{};

  void add(SampleBlock source, BusGains gains) {
    for (std::size_t at = 0; at < block_frames; ++at) {
      left[at] += source[at] * gains.left;
      right[at] += source[at] * gains.right;
      reverb[at] += source[at] * gains.reverb;
      echo[at] += source[at] * gains.echo;
    }
  }
};

/// `turns` is above -8. It is within 0.1% of `std::sin`, and much quicker.
inline float sine_of(float turns) {
  const float shifted = turns + 8;
  const float x = 1 - 2 * (shifted - static_cast<float>(static_cast<int>(shifted)));
  const float parabola = 4 * x * (1 - std::abs(x));
  return parabola * (0.775F + 0.225F * std::abs(parabola));
}

/// Rounds off loud peaks, so that the result lies from -1 to 1.
inline float saturate(float level) {
  const float x = std::clamp(level, -3.F, 3.F);
  return x * (27 + x * x) / (27 + 9 * x * x);
}

/// A state-variable filter in its trapezoidal form, which is stable at any cutoff.
class TwoPoleFilter {
 public:
  struct Output {
    float low;
    float band;
  };

  void tune(float hertz, float damping) {
    gain_ = std::tan(std::numbers::pi_v<float> * hertz / samples_per_second);
    scale_ = 1 / (1 + gain_ * (gain_ + damping));
  }

  Output next(float input) {
    const float band = scale_ * band_ + scale_ * gain_ * (input - low_);
    const float low = low_ + gain_ * band;
    band_ = 2 * band - band_;
    low_ = 2 * low - low_;
    return {low, band};
  }

 private:
  float gain_ = 0;
  float scale_ = 0;
  float low_ = 0;
  float band_ = 0;
};

}  // namespace gridfire
