#include "client/audio/sampler.hpp"

#include "client/audio/synthesiser.hpp"

namespace gridfire {

SoundBank::SoundBank() {
  for (int sound = 0; sound < sound_count(); ++sound) {
    std::int64_t sum = 0;
    for (const std::int64_t sample : clips_.emplace_back(synthesise(static_cast<Sound>(sound)))) sum += sample * sample;
    energies_.push_back(static_cast<float>(sum) / (32768.F * 32768.F * samples_per_second));
  }
}

void Sampler::play(std::span<const std::int16_t> samples, BusGains gains, float pitch) {
  if (voices_.size() < most_voices) voices_.push_back({samples, gains, static_cast<std::uint64_t>(pitch * 65536)});
}

void Sampler::mix_into(AudioBus& bus) {
  for (Playing& voice : voices_) {
    SampleBlock block{};
    for (std::size_t at = 0; at < block_frames && !voice.ended(); ++at, voice.position += voice.step) {
      const auto index = static_cast<std::size_t>(voice.position >> 16);
      const int part = static_cast<int>(voice.position & 0xffff) >> 1;
      const int blended = voice.samples[index] * (32768 - part) + voice.samples[index + 1] * part;
      block[at] = static_cast<float>(blended) * (1.F / 32768 / 32768);
    }
    bus.add(block, voice.gains);
  }
  std::erase_if(voices_, [](const Playing& voice) { return voice.ended(); });
}

}  // namespace gridfire
