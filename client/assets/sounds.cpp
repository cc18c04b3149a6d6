#include "client/assets/sounds.hpp"

#include <cmath>

namespace gridfire {
namespace {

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

}  // namespace

Recipe recipe_of(Sound sound) {
  using enum Timbre;
  // clang-format off
  switch (sound) {
    case Sound::pistol: return {{hiss, 3200, 900, .09F, .55F}, {pure, 420, 90, .11F, .45F}, {rumble, 1500, 300, .2F, .3F}};
    case Sound::machine_gun: return {{hiss, 4200, 1500, .06F, .45F}, {buzz, 240, 80, .08F, .3F}, {rumble, 2000, 400, .12F, .3F}};
    case Sound::shotgun: return {{rumble, 5500, 250, .45F, 1.1F}, {pure, 170, 42, .25F, .8F},
                                 {hiss, 1800, 2600, .05F, .3F, .3F}, {hiss, 2800, 1700, .05F, .3F, .39F}};
    case Sound::rifle: return {{hiss, 7000, 1800, .1F, .9F}, {buzz, 1500, 110, .24F, .3F}, {pure, 200, 50, .2F, .6F},
                               {rumble, 1700, 200, .65F, .45F}};
    case Sound::ricochet: return {{bell, 1400, 320, .18F, .38F}, {buzz, 520, 170, .11F, .2F}, {hiss, 3500, 2000, .03F, .3F}};
    case Sound::rocket: return {{pure, 140, 45, .22F, .75F}, {hiss, 450, 2400, .6F, .8F, 0, .04F}, {rumble, 900, 200, .4F, .6F}};
    case Sound::enemy_shot: return {{buzz, 640, 190, .17F, .2F}, {pure, 300, 130, .14F, .25F}};
    case Sound::wind_up: return {{buzz, 170, 700, .5F, .12F, 0, .4F}, {pure, 340, 1400, .5F, .1F, 0, .4F}};
    case Sound::wall_hit: return {{hiss, 2600, 1100, .06F, .2F}};
    case Sound::bounce: return {{bell, 2500, 1600, .16F, .13F}, {hiss, 4000, 3000, .02F, .15F}};
    case Sound::blast: return {{rumble, 3200, 60, 1.2F, 1.7F}, {pure, 120, 28, .65F, .95F}, {hiss, 2500, 500, .2F, .5F}};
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
    case Sound::hover: return {{pure, 900, 1000, .04F, .09F}};
    case Sound::click: return {{bell, 700, 1050, .08F, .22F}, {hiss, 3000, 2000, .015F, .15F}};
    case Sound::chat: return melody(pure, {10, 15}, .04F, .15F);
    case Sound::countdown: return melody(bell, {7}, .035F, .25F);
    case Sound::alert: return melody(buzz, {-12, -5, -12, -5}, .13F, .2F);
    case Sound::good_news: return melody(bell, {3, 7, 10}, .085F, .25F);
    case Sound::bad_news: return melody(buzz, {-2, -5, -8}, .1F, .17F);
    case Sound::victory: return melody(bell, {-2, 3, 7, 10, 7, 10, 15}, .14F, .26F);
    case Sound::defeat: return melody(buzz, {-5, -6, -9, -14, -17}, .2F, .18F);
  }
  // clang-format on
  return {};
}

}  // namespace gridfire
