#include "client/audio/ambience_player.hpp"

namespace gridfire {

float AmbiencePlayer::between(float low, float high) {
  return low + (high - low) * static_cast<float>(random_.below(1 << 24)) * (1.F / (1 << 24));
}

void AmbiencePlayer::blow(SampleBlock& side, Gust& gust, const NoiseBed& bed, float pace, float gain) {
  // Two swells of unlike lengths come round together only after seven of the longer.
  gust.turns = std::fmod(gust.turns + pace * block_seconds / bed.swell_seconds, 7.F);
  const float swell = 0.6F * sine_of(gust.turns) + 0.4F * sine_of(gust.turns * 17 / 7);
  gust.filter.tune(bed.hertz * (1 + 0.25F * swell), bed.damping);
  const float level = gain * bed.gain * (0.7F + 0.3F * swell);
  for (float& sample : side) sample += level * gust.filter.next(between(-1, 1)).band;
}

void AmbiencePlayer::mix_into(AudioBus& bus, const Ambience* wanted, float gain, const SoundBank& bank) {
  constexpr float fade_step = block_seconds / 0.6F;
  fade_ = std::clamp(fade_ + (wanted == ambience_ && wanted != nullptr ? fade_step : -fade_step), 0.F, 1.F);
  if (fade_ == 0) ambience_ = wanted;
  calls_.mix_into(bus);
  if (ambience_ == nullptr) return;
  for (std::size_t bed = 0; bed < ambience_->beds.size(); ++bed) {
    blow(bus.left, gusts_[2 * bed], ambience_->beds[bed], 1, gain * fade_);
    blow(bus.right, gusts_[2 * bed + 1], ambience_->beds[bed], 0.87F, gain * fade_);
  }
  for (const AmbientCall& call : ambience_->calls) {
    if (between(0, call.mean_seconds) > block_seconds) continue;
    const float loudness = between(0.5F, 1);
    const BusGains gains = panned(gain * fade_ * loudness, between(-0.9F, 0.9F), 2 * ambience_->wetness);
    calls_.play(bank.samples(find_sound("ambience", call.sound).value()), gains, between(0.88F, 1.12F));
  }
}

}  // namespace gridfire
