#include "client/audio/mixer.hpp"

#include <SFML/Audio/Listener.hpp>
#include <SFML/Audio/Sound.hpp>
#include <SFML/Audio/SoundBuffer.hpp>
#include <SFML/System/Err.hpp>
#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <sstream>

#include "client/platform/sfml/muted_errors.hpp"
#include "common/core/random.hpp"

namespace gridfire {
namespace {

/// A sound with voices of its own, as giving a voice another sound allocates. The oldest voice makes way for a new one,
/// so a crowd's gunfire never drowns the rest.
struct Instrument {
  sf::SoundBuffer buffer;
  std::array<sf::Sound, 4> voices;
  std::size_t next_voice = 0;
};

/// A sound is half as loud from this many tiles away.
constexpr float half_volume_tiles = 9;
/// Sounds are placed this far in front of the listener, so that they pass smoothly from one ear to the other.
constexpr float listener_height_tiles = 6;

/// Opens the device, which stays open while the result lives. SFML tells of a failure only by writing about it, and
/// then writes again at every call.
std::unique_ptr<sf::SoundBuffer> open_sound_device() {
  const MutedErrors muted;
  std::ostringstream complaints;
  std::streambuf* const usual = sf::err().rdbuf(complaints.rdbuf());
  auto hold = std::make_unique<sf::SoundBuffer>();
  if (!complaints.view().empty()) hold.reset();
  sf::err().rdbuf(usual);
  return hold;
}

}  // namespace

struct Mixer::Device {
  std::array<Instrument, sound_count> instruments;
  Random dice;
};

Mixer::Mixer() {
  const auto opened = open_sound_device();
  if (!opened) {
    fmt::print(stderr, "No sound device could be opened, so the game is silent.\n");
    return;
  }
  device_ = std::make_unique<Device>();
  for (int index = 0; index < sound_count; ++index) {
    Instrument& instrument = device_->instruments[index];
    const std::vector<std::int16_t> samples = synthesise(static_cast<Sound>(index));
    instrument.buffer.loadFromSamples(samples.data(), samples.size(), 1, samples_per_second);
    for (sf::Sound& voice : instrument.voices) {
      voice.setBuffer(instrument.buffer);
      voice.setAttenuation(0);
    }
  }
}

Mixer::~Mixer() = default;

void Mixer::set_volume(float volume) {
  // Squared, as the ear hears ratios.
  if (device_) sf::Listener::setGlobalVolume(100 * std::clamp(volume * volume, 0.F, 1.F));
}

void Mixer::play(Sound sound, sf::Vector2f from) {
  if (!device_) return;
  Instrument& instrument = device_->instruments[static_cast<std::size_t>(sound)];
  sf::Sound& voice = instrument.voices[instrument.next_voice++ % instrument.voices.size()];
  // Tunes stay in key.
  const int detune = sound < Sound::hover ? device_->dice.between(-70, 70) : 0;
  voice.setPitch(1 + static_cast<float>(detune) / 1000);
  voice.setVolume(100 / (1 + std::hypot(from.x, from.y) / half_volume_tiles));
  voice.setPosition(from.x, 0, -std::hypot(from.y, listener_height_tiles));
  voice.play();
}

}  // namespace gridfire
