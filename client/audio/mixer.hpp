#pragma once

#include "client/assets/sounds.hpp"
#include "client/platform/geometry.hpp"
#include "client/platform/speaker.hpp"
#include "common/core/random.hpp"

namespace gridfire {

/// Plays the game's sounds. Without a sound device it says so once on standard error, and stays silent.
class Mixer {
 public:
  explicit Mixer(std::unique_ptr<Speaker> speaker = open_speaker());

  /// `volume` runs from 0, silent, to 1.
  void set_volume(float volume);
  /// `from` is in tiles from the listener, and sets the side and the loudness.
  void play(Sound sound, Vec2 from = {}, float gain = 1, float pitch = 1);

 private:
  std::unique_ptr<Speaker> speaker_;
  Random random_;
};

}  // namespace gridfire
