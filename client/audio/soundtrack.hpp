#pragma once

#include "client/audio/ambience_player.hpp"
#include "client/audio/note_voice.hpp"
#include "client/audio/reverb.hpp"
#include "client/audio/sequencer.hpp"

namespace gridfire {

/// Says what the soundtrack plays. Either pointer may be null.
struct SoundtrackOrders {
  const Score* score = nullptr;
  DangerLevel danger = DangerLevel::calm;
  const Ambience* ambience = nullptr;
  float music_gain = 1;
  float effects_gain = 1;
};

/// Makes all that can bear a tenth of a second's delay: the music, the ambience and the room's tail.
class Soundtrack {
 public:
  /// A note that would be one more is not played. No shipped score needs as many.
  static constexpr std::size_t most_notes = 48;

  /// The bank, and whatever orders point to, must outlive the soundtrack.
  explicit Soundtrack(const SoundBank& bank);

  void follow(const SoundtrackOrders& orders);
  /// Plays only the room's answer to an effect.
  void excite(Sound sound, float gain, float pitch);
  /// Fills whole blocks of left and right samples, in turn.
  void render(std::span<std::int16_t> samples);

 private:
  void start(const ScoreNote& note, const Score& score);
  void mix_music(AudioBus& bus);

  const SoundBank* bank_;
  SoundtrackOrders orders_;
  float music_gain_ = 0;
  Sequencer sequencer_;
  std::vector<NoteVoice> notes_;
  Sampler drums_;
  PingPongEcho echo_;
  AmbiencePlayer ambience_;
  Sampler sends_;
  Reverb reverb_;
};

}  // namespace gridfire
