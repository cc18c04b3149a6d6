#include "client/audio/mixer.hpp"

#include <cmath>
#include <cstdio>

#include "client/audio/synthesiser.hpp"

namespace gridfire {
namespace {

/// A sound is half as loud from this many tiles away.
constexpr float half_volume_tiles = 9;
/// The listener is this far above the ground, so that sounds pass smoothly from one ear to the other.
constexpr float listener_height_tiles = 6;

}  // namespace

Mixer::Mixer(std::unique_ptr<Speaker> speaker) : speaker_(std::move(speaker)) {
  if (!speaker_) {
    std::fputs("No sound device could be opened, so the game is silent.\n", stderr);
    return;
  }
  for (int sound = 0; sound < sound_count(); ++sound)
    speaker_->add_clip(synthesise(static_cast<Sound>(sound)), samples_per_second);
}

void Mixer::set_volume(float volume) {
  // The volume is squared, because the ear hears ratios.
  if (speaker_) speaker_->set_master_gain(volume * volume);
}

void Mixer::play(Sound sound, Vec2 from, float gain, float pitch) {
  if (!speaker_) return;
  // Tunes stay in key.
  const int detune = sound < Sound::hover || sound > Sound::defeat ? random_.between(-70, 70) : 0;
  const float distance = std::hypot(from.x, from.y);
  speaker_->play(static_cast<std::size_t>(sound), {.gain = gain / (1 + distance / half_volume_tiles),
                                                   .pitch = pitch * (1 + static_cast<float>(detune) / 1000),
                                                   .pan = from.x / std::hypot(distance, listener_height_tiles)});
}

}  // namespace gridfire
