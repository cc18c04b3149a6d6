#include "client/platform/speaker.hpp"

#include <SFML/Audio/Listener.hpp>
#include <SFML/Audio/Sound.hpp>
#include <SFML/Audio/SoundBuffer.hpp>
#include <fcntl.h>
#include <unistd.h>

#include <array>
#include <cmath>
#include <deque>

namespace gridfire {
namespace {

/// Discards what is written to standard error while it lives. ALSA and JACK write a screenful there when OpenAL finds
/// no device, and SFML offers no way to stop them.
class MutedErrors {
 public:
  MutedErrors() : usual_(dup(STDERR_FILENO)) {
    const int nowhere = open("/dev/null", O_WRONLY);
    dup2(nowhere, STDERR_FILENO);
    close(nowhere);
  }
  MutedErrors(const MutedErrors&) = delete;
  MutedErrors& operator=(const MutedErrors&) = delete;
  ~MutedErrors() {
    dup2(usual_, STDERR_FILENO);
    close(usual_);
  }

 private:
  int usual_;
};

/// Each clip has voices of its own, because giving a voice another buffer allocates.
struct SfmlClip {
  SfmlClip(std::span<const std::int16_t> samples, int sample_rate) {
    buffer.loadFromSamples(samples.data(), samples.size(), 1, sample_rate);
    for (sf::Sound& voice : voices) {
      voice.setBuffer(buffer);
      voice.setAttenuation(0);
    }
  }

  sf::SoundBuffer buffer;
  std::array<sf::Sound, Speaker::voices_per_clip> voices;
  std::size_t next_voice = 0;
};

class SfmlSpeaker : public Speaker {
 public:
  /// SFML 2 has no call that says whether it has a device, but without one a sound never starts.
  bool can_play() {
    sf::Sound& voice = silence_.voices[0];
    voice.setLoop(true);
    voice.play();
    const bool playing = voice.getStatus() == sf::Sound::Playing;
    voice.stop();
    return playing;
  }

  void add_clip(std::span<const std::int16_t> samples, int sample_rate) override {
    clips_.emplace_back(samples, sample_rate);
  }

  void play(std::size_t clip, const ClipPlayback& playback) override {
    SfmlClip& chosen = clips_.at(clip);
    sf::Sound& voice = chosen.voices[chosen.next_voice++ % chosen.voices.size()];
    voice.setPitch(playback.pitch);
    voice.setVolume(100 * playback.gain);
    // SFML pans by position, so the voice stands on a half circle in front of the listener.
    voice.setPosition(playback.pan, 0, -std::sqrt(1 - playback.pan * playback.pan));
    voice.play();
  }

  void set_master_gain(float gain) override { sf::Listener::setGlobalVolume(100 * gain); }

 private:
  /// SFML keeps the device open for as long as any sound exists.
  SfmlClip silence_{std::array<std::int16_t, 256>{}, 44100};
  std::deque<SfmlClip> clips_;
};

}  // namespace

std::unique_ptr<Speaker> open_speaker() {
  const MutedErrors muted;
  auto speaker = std::make_unique<SfmlSpeaker>();
  if (!speaker->can_play()) return nullptr;
  return speaker;
}

}  // namespace gridfire
