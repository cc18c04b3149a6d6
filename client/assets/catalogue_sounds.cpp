// The sounds of weapons, enemies, their moves, effects and abilities, each under the name of its look.

#include "client/assets/sounds.hpp"

namespace gridfire {

// NOLINTNEXTLINE(readability-function-size): it is one table.
std::span<const NamedSound> catalogue_sounds() {
  using enum Timbre;
  // A tone is {timbre, from hertz, to hertz, seconds, gain, delay, attack, flutter}.
  // clang-format off
  static const std::vector<NamedSound> sounds{
    {"weapon", "machine_gun", {{hiss, 4200, 1500, .06F, .45F}, {buzz, 240, 80, .08F, .3F}, {rumble, 2000, 400, .12F, .3F}}},
    {"weapon", "shotgun", {{rumble, 5500, 250, .45F, 1.1F}, {pure, 170, 42, .25F, .8F},
                           {hiss, 1800, 2600, .05F, .3F, .3F}, {hiss, 2800, 1700, .05F, .3F, .39F}}},
    {"weapon", "rifle", {{hiss, 7000, 1800, .1F, .9F}, {buzz, 1500, 110, .24F, .3F}, {pure, 200, 50, .2F, .6F},
                         {rumble, 1700, 200, .65F, .45F}}},
    {"weapon", "ricochet", {{bell, 1400, 320, .18F, .38F}, {buzz, 520, 170, .11F, .2F}, {hiss, 3500, 2000, .03F, .3F}}},
    {"weapon", "rocket", {{pure, 140, 45, .22F, .75F}, {hiss, 450, 2400, .6F, .8F, 0, .04F}, {rumble, 900, 200, .4F, .6F}}},
    {"weapon", "sword", {{hiss, 700, 4200, .2F, .75F, 0, .07F}, {metal, 2300, 2200, .3F, .07F, .06F}}},
    {"weapon", "flamer", {{rumble, 700, 1300, .26F, .55F, 0, .04F, 27}, {hiss, 3000, 2400, .2F, .1F, 0, .04F}}},
    {"weapon", "lightning", {{buzz, 2100, 260, .22F, .32F, 0, .001F, 70}, {hiss, 6500, 3000, .2F, .55F, 0, .001F, 47},
                             {pure, 160, 70, .12F, .35F}}},
    {"weapon", "rail", {{metal, 2600, 90, .45F, .42F}, {hiss, 7000, 900, .25F, .7F}, {pure, 130, 34, .5F, .8F},
                        {bell, 1560, 1480, .7F, .07F, .05F}}},
    {"weapon", "grenade_launcher", {{pure, 150, 330, .11F, .7F}, {rumble, 900, 250, .16F, .6F}, {metal, 900, 850, .06F, .12F, .22F}}},
    {"weapon", "mines", {{metal, 420, 300, .09F, .35F}, {hiss, 900, 500, .16F, .3F}, {pure, 1900, 1900, .08F, .14F, .17F}}},
    {"weapon", "disc", {{metal, 500, 1300, .42F, .26F, 0, .02F, 32}, {hiss, 1500, 3800, .25F, .35F, 0, .02F}, {pure, 220, 90, .08F, .35F}}},
    {"weapon", "hornets", {{buzz, 210, 330, .4F, .25F, 0, .03F, 55}, {buzz, 290, 410, .35F, .16F, .05F, .03F, 43}, {hiss, 2200, 1200, .06F, .35F}}},
    {"weapon", "freeze_ray", {{bell, 2640, 2350, .18F, .09F, 0, .02F, 22}, {hiss, 6200, 5200, .18F, .16F, 0, .03F}, {pure, 660, 640, .18F, .09F, 0, .03F}}},
    {"weapon", "minigun", {{hiss, 3000, 1700, .045F, .42F}, {buzz, 150, 95, .06F, .36F}, {metal, 1250, 1200, .03F, .06F}}},
    {"weapon", "harpoon", {{buzz, 310, 120, .2F, .45F, 0, .001F, 45}, {hiss, 1200, 500, .08F, .6F}, {hiss, 3400, 2400, .4F, .25F, .06F, .02F, 30}}},
    {"weapon", "mender", {{pure, 523, 560, .2F, .12F, 0, .05F}, {pure, 784, 840, .2F, .08F, 0, .05F, 14}}},
    {"weapon", "mortar", {{pure, 95, 190, .2F, .9F}, {rumble, 1400, 120, .35F, .8F}, {pure, 1500, 2300, .55F, .05F, .1F, .1F}}},
    {"weapon", "carbine", {{hiss, 5600, 2400, .05F, .6F}, {pure, 620, 140, .07F, .42F}, {rumble, 2600, 600, .15F, .22F}}},
    {"weapon", "vortex", {{buzz, 70, 280, .5F, .42F, 0, .06F, 13}, {pure, 900, 140, .4F, .22F}, {hiss, 400, 1400, .45F, .3F, 0, .2F}}},
    {"weapon", "flak", {{rumble, 3400, 300, .24F, .9F}, {metal, 210, 110, .22F, .45F}, {pure, 180, 55, .16F, .5F}}},
    {"weapon", "blunderbuss", {{rumble, 3800, 110, .7F, 1.4F}, {pure, 115, 32, .4F, .9F}, {metal, 1700, 1200, .35F, .12F, .05F, .001F, 24}}},
    {"weapon", "acid", {{pure, 170, 620, .11F, .45F}, {pure, 260, 820, .08F, .25F, .06F}, {hiss, 900, 2600, .18F, .3F, 0, .01F, 35}}},
    {"weapon", "shard", {{hiss, 4800, 3000, .07F, .25F}, {metal, 1900, 1500, .07F, .08F}}},
    {"weapon", "ice_shard", {{metal, 3100, 2900, .2F, .12F, 0, .001F, 40}, {hiss, 6500, 5000, .1F, .25F}}},
    {"weapon", "needle", {{hiss, 3000, 6500, .09F, .3F, 0, .01F}}},
    {"weapon", "wisp", {{pure, 520, 880, .4F, .13F, 0, .12F, 9}}},
    {"weapon", "hornet", {{buzz, 380, 440, .1F, .07F, 0, .03F}}},
    {"weapon", "grenade", {{hiss, 600, 1500, .16F, .3F, 0, .05F}}},
    {"weapon", "turret_round", {{buzz, 900, 300, .06F, .18F}, {hiss, 3800, 2200, .04F, .25F}}},
    {"weapon", "orb", {{buzz, 640, 190, .17F, .2F}, {pure, 300, 130, .14F, .25F}}},
    {"weapon", "shell", {{pure, 80, 170, .18F, .6F}, {rumble, 700, 150, .2F, .5F}, {pure, 2100, 900, 1, .07F, .15F, .5F}}},
    {"weapon", "sliver", {{hiss, 7000, 3500, .07F, .8F}, {metal, 1900, 300, .2F, .25F}, {rumble, 1200, 300, .5F, .3F}}},
    {"weapon", "thorn", {{hiss, 1500, 3200, .08F, .3F}, {buzz, 480, 300, .09F, .14F}}},
    {"weapon", "ember", {{rumble, 1500, 300, .28F, .6F, 0, .01F}, {buzz, 160, 80, .2F, .25F}}},
    {"weapon", "icicle", {{metal, 2200, 1100, .22F, .18F}, {hiss, 5200, 2600, .12F, .3F}}},

    // An enemy's voice is its warning. A boss's is its roar, and its warnings are those of its moves.
    {"enemy", "wanderer", {{bell, 330, 660, .4F, .13F, 0, .3F, 12}}},
    {"enemy", "chaser", {{buzz, 130, 210, .26F, .3F, 0, .08F, 36}, {hiss, 1400, 2600, .22F, .25F, 0, .1F, 36}}},
    {"enemy", "gunner", {{metal, 330, 260, .07F, .22F}, {metal, 420, 380, .07F, .22F, .11F}, {buzz, 170, 560, .4F, .11F, .12F, .3F}}},
    {"enemy", "dodger", {{pure, 900, 2100, .3F, .14F, 0, .2F, 28}, {hiss, 2500, 5000, .3F, .1F, 0, .2F}}},
    {"enemy", "charger", {{hiss, 900, 500, .16F, .7F, 0, .02F}, {hiss, 1000, 520, .16F, .7F, .2F, .02F}, {buzz, 85, 140, .55F, .42F, .3F, .2F, 22}}},
    {"enemy", "bomber", {{hiss, 5000, 6500, .7F, .22F, 0, .5F}, {pure, 1100, 1900, .7F, .24F, 0, .6F, 11}}},
    {"enemy", "shieldbearer", {{metal, 290, 270, .3F, .34F}, {metal, 390, 370, .3F, .26F, .13F}}},
    {"enemy", "healer", {{bell, 740, 740, .6F, .14F}, {bell, 1046, 1046, .6F, .12F, .14F}}},
    {"enemy", "nest", {{buzz, 110, 170, .8F, .22F, 0, .4F, 48}, {buzz, 164, 233, .8F, .13F, 0, .4F, 61}}},
    {"enemy", "mortar", {{metal, 180, 240, .4F, .26F, 0, .05F, 16}, {pure, 110, 80, .14F, .35F, .36F}}},
    {"enemy", "splitter", {{pure, 110, 380, .14F, .38F}, {pure, 150, 480, .13F, .3F, .11F}, {rumble, 500, 900, .25F, .3F, 0, .05F, 20}}},
    {"enemy", "sniper", {{pure, 2300, 2900, .9F, .11F, 0, .75F}, {metal, 800, 700, .05F, .2F}}},
    {"enemy", "swarmer", {{buzz, 620, 900, .2F, .13F, 0, .06F, 75}}},
    {"enemy", "burrower", {{rumble, 140, 520, .8F, 1.8F, 0, .55F, 15}, {pure, 48, 75, .8F, .3F, 0, .5F}}},
    {"enemy", "minelayer", {{metal, 1400, 1100, .35F, .2F, 0, .01F, 19}, {hiss, 2600, 2000, .3F, .2F, 0, .01F, 19}}},
    {"enemy", "mine", {{bell, 2100, 2100, .45F, .2F, 0, .35F, 16}}},
    {"enemy", "grabber", {{hiss, 1700, 3300, .55F, .55F, 0, .3F, 24}, {metal, 240, 330, .55F, .12F, 0, .3F, 24}}},
    {"enemy", "warden", {{buzz, 73, 69, 1.7F, .5F, 0, .15F}, {buzz, 110, 104, 1.7F, .35F, 0, .2F}, {buzz, 156, 147, 1.4F, .22F, .3F, .2F}}},
    {"enemy", "queen", {{metal, 700, 1500, .6F, .3F, 0, .25F, 42}, {metal, 1500, 520, 1, .3F, .35F, .1F, 35}, {buzz, 120, 150, 1.4F, .3F, 0, .3F, 55}}},
    {"enemy", "crucible", {{rumble, 200, 1300, 1.6F, 1.2F, 0, .6F, 7}, {metal, 98, 92, 1.5F, .45F}, {hiss, 3000, 4500, .9F, .25F, .7F, .1F}}},
    {"enemy", "rimefang", {{buzz, 170, 390, .6F, .35F, 0, .35F, 26}, {buzz, 390, 210, 1.3F, .35F, .42F, .08F, 6}, {hiss, 900, 3000, 1.5F, .25F, 0, .6F}}},

    {"move", "shoot", {{buzz, 170, 700, .5F, .12F, 0, .4F}, {pure, 340, 1400, .5F, .1F, 0, .4F}}},
    {"move", "bite", {{buzz, 90, 150, .3F, .32F, 0, .1F, 30}}},
    {"move", "charge", {{hiss, 500, 1100, .7F, .6F, 0, .4F, 8}, {buzz, 60, 120, .7F, .35F, 0, .5F}}},
    {"move", "explode", {{pure, 900, 1700, .6F, .24F, 0, .5F, 13}}},
    {"move", "mend", {{bell, 622, 932, .6F, .13F, 0, .3F}}},
    {"move", "summon", {{pure, 90, 300, .6F, .36F, 0, .3F, 11}, {rumble, 400, 1100, .6F, .4F, 0, .3F, 11}}},
    {"move", "grab", {{hiss, 1200, 2400, .5F, .5F, 0, .3F, 18}}},
    {"move", "erupt", {{rumble, 110, 700, .9F, 1.9F, 0, .7F, 11}}},

    {"effect", "arc", {{hiss, 5500, 3500, .13F, .4F, 0, .001F, 62}, {buzz, 1300, 500, .1F, .13F, 0, .001F, 80}}},
    {"effect", "burn", {{rumble, 500, 1900, .3F, .42F, 0, .06F}}},
    {"effect", "chill", {{metal, 2800, 3300, .28F, .08F, 0, .001F, 26}, {hiss, 7000, 4500, .22F, .18F}}},
    {"effect", "stun", {{pure, 150, 60, .14F, .5F}, {bell, 1500, 1400, .35F, .1F, .03F, .001F, 14}}},
    {"effect", "pull", {{hiss, 2200, 300, .3F, .4F, 0, .2F}, {pure, 330, 70, .3F, .2F, 0, .2F}}},
    {"effect", "heal", {{pure, 784, 1175, .2F, .1F, 0, .03F}}},
    {"effect", "shield", {{bell, 330, 495, .35F, .2F, 0, .04F}, {metal, 990, 990, .25F, .05F, .05F}}},
    {"effect", "refund", {{metal, 1500, 1700, .05F, .15F}, {metal, 2000, 2200, .06F, .15F, .06F}}},
    {"effect", "recharge", {{pure, 500, 1500, .16F, .12F, 0, .05F, 40}}},
    {"effect", "reflect", {{metal, 1250, 1900, .25F, .28F}, {hiss, 5000, 3500, .04F, .35F}}},

    {"ability", "grenade", {{metal, 2400, 2300, .09F, .2F}, {hiss, 500, 1700, .22F, .45F, .05F, .08F}}},
    {"ability", "dash", {{hiss, 3200, 500, .3F, .8F, 0, .03F}, {pure, 180, 520, .16F, .25F}}},
    {"ability", "turret", {{metal, 240, 200, .12F, .4F}, {buzz, 200, 620, .3F, .17F, .08F, .1F, 40}, {bell, 1320, 1320, .15F, .16F, .36F}}},
    {"ability", "shield_wall", {{buzz, 80, 220, .5F, .36F, 0, .05F}, {bell, 440, 880, .5F, .16F, 0, .1F, 18}}},
    {"ability", "healing_field", {{pure, 392, 392, .8F, .18F, 0, .1F}, {pure, 494, 494, .8F, .15F, .08F, .1F}, {bell, 587, 587, .8F, .13F, .16F, .1F}}},
    {"ability", "decoy", {{pure, 200, 900, .18F, .32F}, {bell, 1175, 880, .35F, .17F, .16F, .01F, 12}}},
  };
  // clang-format on
  return sounds;
}

}  // namespace gridfire
