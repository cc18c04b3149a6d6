#pragma once

#include <map>
#include <mutex>

#include "client/audio/soundtrack.hpp"
#include "client/platform/geometry.hpp"
#include "client/platform/speaker.hpp"
#include "common/core/time.hpp"

namespace gridfire {

/// Says what the music and the ambience should be.
struct Mood {
  /// This names a file of client/assets/scores, and is empty for no music.
  std::string_view piece;
  DangerLevel danger = DangerLevel::calm;
  /// This names the map's theme, and is empty outside a match.
  std::string_view theme;
};

/// These are sliders, which run from 0, silent, to 1. The ambience counts as an effect.
struct Volumes {
  float master = 1;
  float music = 1;
  float effects = 1;
};

/// Plays the game's sounds. An effect goes straight to the speaker as a clip, and all else through its stream. Without
/// a sound device it says so once on standard error, and stays silent.
class Mixer {
 public:
  explicit Mixer(std::unique_ptr<Speaker> speaker = open_speaker());

  void set_volumes(Volumes volumes);
  void set_mood(const Mood& mood);
  /// Says which of the players at one window the sounds that follow are for. What one of them has just heard is not
  /// played again for another.
  void play_for(const void* listener, Instant now) { hearing_ = {listener, now}; }
  /// `from` is in tiles from the listener, and sets the side and the loudness.
  void play(Sound sound, Vec2 from = {}, float gain = 1, float pitch = 1);

 private:
  struct RoomSend {
    Sound sound;
    float gain;
    float pitch;
  };

  struct Hearing {
    const void* listener = nullptr;
    Instant at;
    float gain = 0;
  };

  /// Returns false if the sound would only repeat what another listener has just heard.
  bool note_hearing(Sound sound, float gain);
  /// This may run on the speaker's thread.
  void fill_stream(std::span<std::int16_t> samples);

  std::optional<SoundBank> bank_;
  /// A score is read when it is first played, and then stays in place.
  std::map<std::string, Score, std::less<>> scores_;
  Random random_;
  Hearing hearing_;
  std::array<Hearing, 256> last_heard_{};  ///< By sound.
  /// Only `fill_stream` uses it.
  std::optional<Soundtrack> soundtrack_;

  /// It guards the three that follow, and is never held while samples are made.
  std::mutex mutex_;
  SoundtrackOrders orders_;
  std::vector<RoomSend> sends_;
  /// This is the mean square of the latest effects, before their slider.
  float power_ = 0;

  /// It is last, so that its stream stops first.
  std::unique_ptr<Speaker> speaker_;
};

}  // namespace gridfire
