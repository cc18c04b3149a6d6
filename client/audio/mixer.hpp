#pragma once

#include <SFML/System/Vector2.hpp>

#include <memory>

#include "client/assets/sounds.hpp"

namespace gridfire {

/// Plays the game's sounds. Without a sound device it says so once on standard error, and stays silent.
class Mixer {
 public:
  Mixer();
  ~Mixer();

  /// From 0, silent, to 1.
  void set_volume(float volume);
  /// `from` is in tiles from the listener, and sets the side and the loudness. Allocates nothing.
  void play(Sound sound, sf::Vector2f from = {});

 private:
  struct Device;
  std::unique_ptr<Device> device_;
};

}  // namespace gridfire
