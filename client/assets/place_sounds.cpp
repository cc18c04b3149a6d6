// This file holds the sounds of the themes' ambience, of the music's drums, and of things. A thing's sound is under
// the name of its look, and plays when the thing breaks, opens or is taken.

#include "client/assets/sounds.hpp"

namespace gridfire {

std::span<const NamedSound> place_sounds() {
  using enum Timbre;
  // A tone is {timbre, from hertz, to hertz, seconds, gain, delay, attack, flutter}.
  // clang-format off
  static const std::vector<NamedSound> sounds{
    {"terrain", "crate", {{hiss, 1500, 500, .12F, .8F}, {pure, 210, 90, .12F, .5F}, {hiss, 900, 600, .3F, .45F, .05F, .001F, 26},
                          {metal, 330, 290, .07F, .16F, .13F}}},
    {"terrain", "barrel", {{metal, 190, 150, .45F, .35F}, {hiss, 3000, 1200, .1F, .4F}, {metal, 520, 470, .2F, .1F, .22F}}},
    {"terrain", "cracked_wall", {{rumble, 1800, 110, .9F, 1.1F}, {pure, 110, 40, .35F, .6F}, {hiss, 1300, 600, .7F, .35F, .1F, .02F, 17}}},
    {"terrain", "ice_block", {{hiss, 6000, 3000, .25F, .6F}, {metal, 2400, 2300, .4F, .14F, .02F, .001F, 21}, {pure, 240, 110, .1F, .4F}}},
    {"terrain", "bush", {{hiss, 2800, 1500, .4F, .4F, 0, .02F, 29}}},
    {"terrain", "door", {{metal, 900, 700, .05F, .3F}, {metal, 420, 300, .14F, .35F, .09F}}},
    {"terrain", "gate", {{metal, 140, 190, .8F, .25F, 0, .1F, 15}, {rumble, 300, 600, .8F, .7F, 0, .2F}, {metal, 110, 100, .4F, .35F, .7F}}},
    {"terrain", "unlocked_door", {{metal, 300, 240, .07F, .3F}, {rumble, 280, 520, .5F, .9F, .04F, .15F, 21}, {pure, 120, 55, .18F, .5F, .45F}}},
    {"terrain", "key", {{metal, 2100, 2100, .12F, .14F}, {bell, 1319, 1319, .3F, .18F, .06F}, {bell, 1976, 1976, .45F, .16F, .14F}}},
    {"terrain", "switch", {{hiss, 2400, 1500, .025F, .6F}, {metal, 260, 170, .1F, .35F, .06F}, {pure, 660, 660, .2F, .12F, .12F}}},
    {"terrain", "chest", {{buzz, 130, 230, .22F, .14F, 0, .06F, 42}, {bell, 784, 784, .4F, .15F, .18F}, {bell, 988, 988, .4F, .15F, .25F},
                          {bell, 1568, 1568, .5F, .14F, .32F}}},
    {"terrain", "built", {{rumble, 150, 700, .35F, .9F, 0, .2F, 24}, {pure, 130, 50, .2F, .5F, .25F}}},

    {"ambience", "finch", {{pure, 3100, 4300, .07F, .07F, 0, .02F}, {pure, 3300, 4500, .07F, .07F, .11F, .02F},
                           {pure, 4200, 2900, .32F, .07F, .24F, .05F, 24}}},
    {"ambience", "dove", {{pure, 520, 590, .25F, .06F, 0, .08F}, {pure, 560, 470, .5F, .07F, .3F, .1F}}},
    {"ambience", "cricket", {{pure, 4700, 4700, .2F, .055F, 0, .08F, 42}, {pure, 4700, 4700, .2F, .055F, .3F, .08F, 42}}},
    {"ambience", "clank", {{metal, 170, 165, .5F, .13F}, {hiss, 1400, 900, .05F, .1F}}},
    {"ambience", "steam", {{hiss, 4200, 2600, 1.1F, .11F, 0, .12F}}},
    {"ambience", "chain", {{metal, 1350, 1200, .55F, .05F, 0, .1F, 13}, {hiss, 3800, 3200, .5F, .06F, 0, .1F, 17}}},
    {"ambience", "drip", {{pure, 900, 1900, .06F, .13F, 0, .003F}}},
    {"ambience", "moan", {{bell, 150, 118, 1.5F, .08F, 0, .6F, 5}}},
    {"ambience", "creak", {{buzz, 95, 150, .6F, .08F, 0, .25F, 31}, {pure, 1900, 300, .2F, .04F, .45F}}},
    {"ambience", "icicles", {{metal, 2640, 2640, .25F, .05F}, {metal, 3320, 3320, .25F, .04F, .09F}, {metal, 2960, 2960, .3F, .04F, .22F}}},
    {"ambience", "calving", {{hiss, 1800, 700, .08F, .15F}, {rumble, 500, 70, 1.4F, .5F, .05F, .15F}}},

    {"drum", "kick", {{pure, 190, 55, .06F, .55F}, {pure, 68, 44, .3F, .75F, 0, .004F}, {hiss, 3000, 1200, .015F, .2F}}},
    {"drum", "snare", {{hiss, 3800, 2600, .22F, .36F}, {pure, 230, 165, .12F, .45F}, {hiss, 7000, 6000, .13F, .1F}}},
    {"drum", "rim", {{metal, 820, 760, .045F, .4F}, {hiss, 2400, 2000, .04F, .45F}}},
    {"drum", "tom", {{pure, 150, 72, .38F, .7F}, {rumble, 1300, 300, .1F, .4F}}},
    {"drum", "hat", {{hiss, 7600, 7600, .055F, .2F}, {metal, 7300, 7300, .04F, .08F}}},
    {"drum", "open_hat", {{hiss, 7600, 7000, .24F, .14F}, {metal, 7300, 7300, .2F, .04F}}},
    {"drum", "shaker", {{hiss, 6200, 7200, .085F, .18F, 0, .015F}}},
    {"drum", "crash", {{hiss, 7400, 5200, 1.5F, .18F}, {hiss, 3400, 2800, .5F, .12F}}},
    {"drum", "anvil", {{metal, 1047, 1047, .28F, .3F}, {metal, 1570, 1570, .16F, .16F}, {hiss, 5000, 3500, .025F, .35F}}},
  };
  // clang-format on
  return sounds;
}

}  // namespace gridfire
