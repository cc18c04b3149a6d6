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

#include "client/platform/sfml/versions.hpp"

namespace gridfire {
namespace {

#ifndef _WIN32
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
#endif

struct SfmlVoice {
  explicit SfmlVoice(const sf::SoundBuffer& first) : sound(first) {}

  sf::Sound sound;
  const sf::SoundBuffer* clip = nullptr;
  /// It was last started by this call of `play`.
  std::uint64_t started = 0;
};

/// SFML keeps three chunks queued, from a thread of its own, so a slow frame never breaks the music.
class SfmlStream : public sf::SoundStream {
 public:
  SfmlStream(Speaker::StreamSource source, int sample_rate) : source_(std::move(source)) {
#if SFML_VERSION_MAJOR >= 3
    initialize(2, sample_rate, {sf::SoundChannel::FrontLeft, sf::SoundChannel::FrontRight});
    setSpatializationEnabled(false);
#else
    initialize(2, sample_rate);
#endif
  }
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

/// SFML 2 plays through OpenAL Soft, which has a limiter on its output. SFML 3 has none.
class SfmlSpeaker : public Speaker {
 public:
  SfmlSpeaker() {
    // OpenAL has 256 voices, which are too few for each clip to own four.
    constexpr int voices = 160;
    load_mono(silence_, std::array<std::int16_t, 256>{}, 44100);
    for (int i = 0; i < voices; ++i) voices_.emplace_back(silence_);
  }

  /// SFML 2 has no call that says whether it has a device, but without one a sound never starts.
  bool can_play() {
    sf::Sound& voice = voices_[0].sound;
    set_looping(voice, true);
    voice.play();
    const bool playing = voice.getStatus() == sf::Sound::Status::Playing;
    voice.stop();
    set_looping(voice, false);
    return playing;
  }

  void add_clip(std::span<const std::int16_t> samples, int sample_rate) override {
    load_mono(clips_.emplace_back(), samples, sample_rate);
  }

  void play(std::size_t clip, const ClipPlayback& playback) override {
    SfmlVoice& chosen = voice_for(clips_.at(clip));
    chosen.started = ++plays_;
    sf::Sound& voice = chosen.sound;
    voice.setAttenuation(0);
    voice.setPitch(playback.pitch);
    voice.setVolume(100 * playback.gain);
    // SFML pans by position, so the voice stands on a half circle in front of the listener.
    voice.setPosition({playback.pan, 0, -std::sqrt(1 - playback.pan * playback.pan)});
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
      if (voice.clip != &clip) continue;
      ++count;
      if (oldest == nullptr || voice.started < oldest->started) oldest = &voice;
    }
    if (oldest != nullptr && (count == voices_per_clip || oldest->sound.getStatus() != sf::Sound::Status::Playing))
      return *oldest;
    SfmlVoice& taken = *std::ranges::min_element(voices_, {}, &SfmlVoice::started);
    taken.sound.setBuffer(clip);
    taken.clip = &clip;
    return taken;
  }

  sf::SoundBuffer silence_;
  std::deque<sf::SoundBuffer> clips_;
  std::deque<SfmlVoice> voices_;
  std::uint64_t plays_ = 0;
  std::optional<SfmlStream> stream_;
};

}  // namespace

std::unique_ptr<Speaker> open_speaker() {
#ifndef _WIN32
  const MutedErrors muted;
#endif
  auto speaker = std::make_unique<SfmlSpeaker>();
  if (!speaker->can_play()) return nullptr;
  return speaker;
}

}  // namespace gridfire
