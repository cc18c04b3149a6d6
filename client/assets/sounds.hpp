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

constexpr int samples_per_second = 44100;

/// Makes one channel of the sound from its recipe.
std::vector<std::int16_t> synthesise(Sound sound);

}  // namespace gridfire
