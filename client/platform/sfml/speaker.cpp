#include "client/platform/speaker.hpp"

#include <SFML/Audio/Listener.hpp>
#include <SFML/Audio/Sound.hpp>
#include <SFML/Audio/SoundBuffer.hpp>
#include <SFML/Audio/SoundStream.hpp>
#include <fcntl.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <deque>
#include <optional>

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

struct SfmlVoice {
  sf::Sound sound;
  /// It was last started by this call of `play`.
  std::uint64_t started = 0;
};

/// SFML keeps three chunks queued, from a thread of its own, so a slow frame never breaks the music.
class SfmlStream : public sf::SoundStream {
 public:
  SfmlStream(Speaker::StreamSource source, int sample_rate) : source_(std::move(source)) { initialize(2, sample_rate); }
  /// The thread must end before the members do.
  ~SfmlStream() override { sf::SoundStream::stop(); }

 private:
  bool onGetData(Chunk& chunk) override {
    source_(samples_);
    chunk = {samples_.data(), samples_.size()};
    return true;
  }
  void onSeek(sf::Time /*offset*/) override {}

  Speaker::StreamSource source_;
  std::array<std::int16_t, 2 * Speaker::stream_frames> samples_{};
};

/// OpenAL Soft has a limiter on its output.
class SfmlSpeaker : public Speaker {
 public:
  /// SFML 2 has no call that says whether it has a device, but without one a sound never starts.
  bool can_play() {
    constexpr std::array<std::int16_t, 256> samples{};
    silence_.loadFromSamples(samples.data(), samples.size(), 1, 44100);
    sf::Sound& voice = voices_[0].sound;
    voice.setBuffer(silence_);
    voice.setLoop(true);
    voice.play();
    const bool playing = voice.getStatus() == sf::Sound::Playing;
    voice.stop();
    voice.setLoop(false);
    return playing;
  }

  void add_clip(std::span<const std::int16_t> samples, int sample_rate) override {
    clips_.emplace_back().loadFromSamples(samples.data(), samples.size(), 1, sample_rate);
  }

  void play(std::size_t clip, const ClipPlayback& playback) override {
    SfmlVoice& chosen = voice_for(clips_.at(clip));
    chosen.started = ++plays_;
    sf::Sound& voice = chosen.sound;
    voice.setAttenuation(0);
    voice.setPitch(playback.pitch);
    voice.setVolume(100 * playback.gain);
    // SFML pans by position, so the voice stands on a half circle in front of the listener.
    voice.setPosition(playback.pan, 0, -std::sqrt(1 - playback.pan * playback.pan));
    voice.play();
  }

  void start_stream(StreamSource source, int sample_rate) override {
    stream_.emplace(std::move(source), sample_rate).play();
  }

  void set_master_gain(float gain) override { sf::Listener::setGlobalVolume(100 * gain); }

 private:
  /// A voice keeps its clip for as long as it can, because giving it another allocates.
  SfmlVoice& voice_for(const sf::SoundBuffer& clip) {
    SfmlVoice* oldest = nullptr;
    std::size_t count = 0;
    for (SfmlVoice& voice : voices_) {
      if (voice.sound.getBuffer() != &clip) continue;
      ++count;
      if (oldest == nullptr || voice.started < oldest->started) oldest = &voice;
    }
    if (oldest != nullptr && (count == voices_per_clip || oldest->sound.getStatus() != sf::Sound::Playing))
      return *oldest;
    SfmlVoice& taken = *std::ranges::min_element(voices_, {}, &SfmlVoice::started);
    taken.sound.setBuffer(clip);
    return taken;
  }

  sf::SoundBuffer silence_;
  std::deque<sf::SoundBuffer> clips_;
  /// OpenAL has 256 voices, which are too few for each clip to own four.
  std::array<SfmlVoice, 160> voices_;
  std::uint64_t plays_ = 0;
  std::optional<SfmlStream> stream_;
};

}  // namespace

std::unique_ptr<Speaker> open_speaker() {
  const MutedErrors muted;
  auto speaker = std::make_unique<SfmlSpeaker>();
  if (!speaker->can_play()) return nullptr;
  return speaker;
}

}  // namespace gridfire
