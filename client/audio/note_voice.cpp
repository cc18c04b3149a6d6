#include "client/audio/note_voice.hpp"

namespace gridfire {
namespace {

float wrapped_turn(float turns) { return turns - static_cast<float>(static_cast<int>(turns)); }

/// A sawtooth whose jump is rounded over two samples (PolyBLEP), so that high notes do not alias.
float sawtooth_at(float phase, float samples_in_turn) {
  const float after = std::max(0.F, 1 - phase * samples_in_turn);
  const float before = std::max(0.F, 1 - (1 - phase) * samples_in_turn);
  return 2 * phase - 1 + after * after - before * before;
}

/// Adds a sawtooth. No sample depends on the one before, so the compiler can work on several at once.
void add_sawtooth(SampleBlock& block, float phase, float step, float gain) {
  const float samples_in_turn = 1 / step;
  for (int at = 0; at < static_cast<int>(block_frames); ++at)
    block[at] += gain * sawtooth_at(wrapped_turn(phase + step * static_cast<float>(at)), samples_in_turn);
}

}  // namespace

NoteVoice::NoteVoice(const Instrument& instrument, int pitch, float seconds, float gain, float pan)
    : instrument_(&instrument),
      gains_(panned(gain * instrument.gain, pan, instrument.reverb, instrument.echo)),
      hertz_(440 * std::exp2(static_cast<float>(pitch - 69) / 12)),
      held_(seconds),
      bite_(instrument.bite) {}

void NoteVoice::advance_envelope() {
  const Instrument& instrument = *instrument_;
  if (age_ >= held_) {
    level_ -= level_ * block_seconds / instrument.release;
  } else if (age_ < instrument.attack) {
    level_ = std::min(1.F, level_ + block_seconds / instrument.attack);
  } else {
    level_ += (instrument.sustain - level_) * block_seconds / instrument.decay;
  }
  bite_ += denormal_guard - bite_ * block_seconds / instrument.bite_time;
  age_ += block_seconds;
}

SampleBlock NoteVoice::bent_sine(float step, float bend) {
  SampleBlock block;
  const float other_step = step * instrument_->ratio;
  for (int at = 0; at < static_cast<int>(block_frames); ++at) {
    const auto time = static_cast<float>(at);

    block[at] = sine_of(phases_[0] + step * time + bend * sine_of(phases_[1] + other_step * time));
  }
  return block;
}

SampleBlock NoteVoice::filtered_pair(float step, float cutoff) {
  SampleBlock block{};
  for (const bool second : {false, true}) {
    const float phase = phases_[second ? 1 : 0];
    const float own_step = second ? step * instrument_->ratio : step;
    // The second is the weaker, so that their beating never cancels the note.
    const float gain = second ? 0.4F : 1;
    add_sawtooth(block, phase, own_step, gain);
    if (instrument_->waveform == Waveform::square) add_sawtooth(block, phase + 0.5F, own_step, -gain);
  }
  filter_.tune(std::min(cutoff, 12000.F), 1.1F);
  for (float& sample : block) sample = filter_.next(sample).low;
  return block;
}

void NoteVoice::mix_into(AudioBus& bus) {
  const Instrument& instrument = *instrument_;
  const float from = level_;
  advance_envelope();
  // As with a singer, the vibrato grows while the note is held.
  const float vibrato = instrument.vibrato * std::min(1.F, 2.5F * age_) * sine_of(5.3F * age_);
  const float step = hertz_ * (1 + vibrato) / samples_per_second;
  const float brightness = instrument.brightness + bite_;
  SampleBlock block =
      instrument.waveform == Waveform::fm ? bent_sine(step, brightness) : filtered_pair(step, hertz_ * brightness);
  phases_[0] = wrapped_turn(phases_[0] + step * block_frames);
  phases_[1] = wrapped_turn(phases_[1] + step * instrument.ratio * block_frames);
  const float slope = (level_ - from) / block_frames;
  for (int at = 0; at < static_cast<int>(block_frames); ++at) block[at] *= from + slope * static_cast<float>(at);
  bus.add(block, gains_);
}

}  // namespace gridfire
