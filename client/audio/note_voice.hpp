#pragma once

#include "client/assets/instruments.hpp"
#include "client/audio/signal.hpp"

namespace gridfire {

/// One note of an instrument, while it sounds.
class NoteVoice {
 public:
  /// `pitch` is in MIDI's semitones, and the key is held for `seconds`.
  NoteVoice(const Instrument& instrument, int pitch, float seconds, float gain, float pan);

  void release() { held_ = 0; }
  void mix_into(AudioBus& bus);
  [[nodiscard]] bool ended() const { return age_ > held_ && level_ < 0.004F; }

 private:
  void advance_envelope();
  SampleBlock bent_sine(float step, float bend);
  SampleBlock filtered_pair(float step, float cutoff);

  const Instrument* instrument_;
  BusGains gains_;
  float hertz_;
  float held_;
  float bite_;
  float age_ = 0;
  float level_ = 0;
  /// These are in turns.
  std::array<float, 2> phases_{};
  TwoPoleFilter filter_;
};

}  // namespace gridfire
