#pragma once

#include <cstdint>
#include <vector>

namespace gridfire {

// clang-format off
enum class Sound : std::uint8_t {
  // The scene plays these.
  pistol, machine_gun, shotgun, rifle, ricochet, rocket, enemy_shot, wind_up,
  wall_hit, bounce, blast, body_hit, hit_confirmed, hurt, death, kill_confirmed,
  hop, landing, spawn, pickup, heal,
  // The menus and the HUD play these.
  hover, click, chat, countdown, alert, good_news, bad_news, victory, defeat,
};
// clang-format on
constexpr int sound_count = static_cast<int>(Sound::defeat) + 1;

/// `rumble` is noise with everything above the pitch filtered out, and `hiss` is the band of noise around the pitch.
enum class Timbre : std::uint8_t { pure, bell, buzz, rumble, hiss };

/// One voice of a sound. It glides from one pitch to another while it dies away.
struct Tone {
  Timbre timbre;
  float from_hertz;
  float to_hertz;
  float seconds;
  float gain;
  float delay = 0;
  float attack = 0.001F;
};

using Recipe = std::vector<Tone>;

Recipe recipe_of(Sound sound);

}  // namespace gridfire
