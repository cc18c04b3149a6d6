#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

namespace gridfire {

/// The members are what the code itself plays. Those of the catalogue and of places have the values that follow, and
/// are found by name.
// clang-format off
enum class Sound : std::uint8_t {
  // The scene plays these.
  pistol, wall_hit, bounce, blast, body_hit, hit_confirmed, hurt, death, kill_confirmed,
  hop, landing, spawn, pickup, heal, charge,
  // The menus and the HUD play these, always at one pitch.
  hover, click, chat, countdown, alert, good_news, bad_news, ping, emote, ready, cards, perk, victory, defeat,
};
// clang-format on

/// `rumble` is noise with everything above the pitch filtered out, and `hiss` is the band of noise around the pitch.
enum class Timbre : std::uint8_t { pure, bell, buzz, metal, rumble, hiss };

/// One voice of a sound. It glides from one pitch to another while it dies away.
struct Tone {
  Timbre timbre;
  float from_hertz;
  float to_hertz;
  float seconds;
  float gain;
  float delay = 0;
  float attack = 0.001F;
  /// Its loudness beats this many times a second, which makes a rattle or a growl.
  float flutter = 0;
};

using Recipe = std::vector<Tone>;

struct NamedSound {
  std::string_view folder;
  std::string_view name;
  Recipe recipe;
};

std::span<const NamedSound> catalogue_sounds();
std::span<const NamedSound> place_sounds();

/// Counts the members of `Sound` and the named sounds.
int sound_count();
std::optional<Sound> find_sound(std::string_view folder, std::string_view name);
Recipe recipe_of(Sound sound);

}  // namespace gridfire
