#include "client/assets/sounds.hpp"

#include <cmath>

#include "common/core/check.hpp"

namespace gridfire {
namespace {

constexpr std::size_t first_named = static_cast<std::size_t>(Sound::defeat) + 1;

/// Notes are semitones above the A at 440 Hz, `step` seconds apart. The last rings on.
Recipe melody(Timbre timbre, std::initializer_list<int> notes, float step, float gain) {
  Recipe tones;
  for (const int note : notes) {
    const float hertz = 440 * std::exp2(static_cast<float>(note) / 12);
    const float seconds = step * (tones.size() + 1 == notes.size() ? 7.F : 3.5F);
    tones.push_back({timbre, hertz, hertz, seconds, gain, step * static_cast<float>(tones.size()), 0.004F});
  }
  return tones;
}

const NamedSound& named_sound(std::size_t sound) {
  const std::size_t index = sound - first_named;
  const std::span<const NamedSound> catalogue = catalogue_sounds();
  return index < catalogue.size() ? catalogue[index] : place_sounds()[index - catalogue.size()];
}

}  // namespace

int sound_count() {
  const std::int64_t count = std::ssize(catalogue_sounds()) + std::ssize(place_sounds()) + std::int64_t{first_named};
  return static_cast<int>(check_range(count, 0, 256));
}

std::optional<Sound> find_sound(std::string_view folder, std::string_view name) {
  for (int sound = first_named, count = sound_count(); sound < count; ++sound) {
    const NamedSound& named = named_sound(sound);
    if (named.folder == folder && named.name == name) return static_cast<Sound>(sound);
  }
  return std::nullopt;
}

Recipe recipe_of(Sound sound) {
  using enum Timbre;
  // clang-format off
  switch (sound) {
    case Sound::pistol: return {{hiss, 3200, 900, .09F, .55F}, {pure, 420, 90, .11F, .45F}, {rumble, 1500, 300, .2F, .3F}};
    case Sound::wall_hit: return {{hiss, 2600, 1100, .06F, .2F}};
    case Sound::bounce: return {{bell, 2500, 1600, .16F, .13F}, {hiss, 4000, 3000, .02F, .15F}};
    // A crack, a thump with overtones that small speakers can give, a long low boom, a roll, and falling debris.
    case Sound::blast: return {{hiss, 4500, 700, .12F, .7F}, {bell, 170, 45, .3F, .7F}, {pure, 72, 30, 1.1F, .75F, .02F, .02F},
                               {rumble, 2600, 70, 1.3F, 1.5F}, {rumble, 260, 60, 1.7F, 1.3F, .1F, .25F, 7},
                               {hiss, 2200, 900, .8F, .12F, .3F, .1F, 19}};
    case Sound::body_hit: return {{pure, 260, 100, .09F, .33F}, {rumble, 1800, 500, .07F, .35F}};
    case Sound::hit_confirmed: return {{bell, 1750, 1650, .07F, .25F}, {pure, 280, 120, .08F, .3F}};
    case Sound::hurt: return {{buzz, 190, 65, .24F, .42F}, {rumble, 1100, 200, .18F, .75F}};
    case Sound::death: return {{rumble, 2600, 140, .38F, .7F}, {buzz, 330, 50, .3F, .24F}};
    case Sound::kill_confirmed: return melody(bell, {14, 21}, .05F, .26F);
    case Sound::hop: return {{pure, 210, 520, .15F, .22F, 0, .01F}, {hiss, 600, 1600, .14F, .14F, 0, .03F}};
    case Sound::landing: return {{pure, 130, 60, .09F, .25F}, {rumble, 900, 300, .09F, .25F}};
    case Sound::spawn: return {{bell, 260, 1040, .4F, .16F, 0, .1F}, {hiss, 800, 5000, .35F, .1F, 0, .1F}};
    case Sound::pickup: return {{hiss, 1900, 2500, .04F, .45F}, {hiss, 3200, 2100, .05F, .5F, .08F}, {bell, 880, 880, .22F, .2F, .08F}};
    case Sound::heal: return melody(pure, {3, 7, 10, 15}, .05F, .2F);
    case Sound::charge: return {{buzz, 300, 330, .16F, .13F, 0, .04F, 38}, {pure, 600, 660, .16F, .1F, 0, .04F}};
    case Sound::hover: return {{pure, 900, 1000, .04F, .09F}};
    case Sound::click: return {{bell, 700, 1050, .08F, .22F}, {hiss, 3000, 2000, .015F, .15F}};
    case Sound::chat: return melody(pure, {10, 15}, .04F, .15F);
    case Sound::countdown: return melody(bell, {7}, .035F, .25F);
    case Sound::alert: return melody(buzz, {-12, -5, -12, -5}, .13F, .2F);
    case Sound::good_news: return melody(bell, {3, 7, 10}, .085F, .25F);
    case Sound::bad_news: return melody(buzz, {-2, -5, -8}, .1F, .17F);
    case Sound::ping: return {{bell, 1320, 1320, .3F, .22F}, {pure, 1320, 1320, .35F, .09F, .14F}};
    case Sound::emote: return {{pure, 420, 980, .09F, .24F, 0, .006F}};
    case Sound::ready: return melody(pure, {7, 19}, .035F, .14F);
    case Sound::cards: return {{hiss, 1500, 4000, .1F, .22F, 0, .03F}, {hiss, 1700, 4400, .1F, .22F, .08F, .03F},
                               {hiss, 1900, 4800, .1F, .22F, .16F, .03F}, {bell, 784, 784, .5F, .16F, .24F}};
    case Sound::perk: return melody(bell, {-2, 5, 10, 14, 17}, .055F, .21F);
    case Sound::victory: return melody(bell, {-2, 3, 7, 10, 7, 10, 15}, .14F, .26F);
    case Sound::defeat: return melody(buzz, {-5, -6, -9, -14, -17}, .2F, .18F);
  }
  // clang-format on
  return named_sound(static_cast<std::size_t>(sound)).recipe;
}

}  // namespace gridfire
