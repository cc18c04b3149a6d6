#include "client/assets/instruments.hpp"

#include <algorithm>
#include <array>

namespace gridfire {

const Instrument* find_instrument(std::string_view name) {
  using enum Waveform;
  // clang-format off
  static constexpr auto instruments = std::to_array<Instrument>({
    //                   ratio    bright  bite   time   attack  decay  sustain release vibrato gain  reverb echo
    {"flute",   fm,      1,       .11F,   .08F,  .08F,  .035F,  .4F,   .8F,    .07F,   .006F,  1,     .5F,   .22F},
    {"organ",   fm,      2.002F,  .12F,   .08F,  .04F,  .015F,  .2F,   .85F,   .06F,   .002F,  .8F,   .55F,  .1F},
    {"keys",    fm,      1.001F,  .1F,    .3F,   .2F,   .003F,  .8F,   .15F,   .09F,   0,      1,     .4F,   .25F},
    {"celesta", fm,      4,       .02F,   .13F,  .25F,  .002F,  .8F,   0,      .3F,    0,      .85F,  .6F,   .35F},
    {"bell",    fm,      3.5F,    .04F,   .16F,  .5F,   .002F,  1.1F,  0,      .4F,    0,      .65F,  .7F,   .2F},
    {"marimba", fm,      4,       .01F,   .22F,  .03F,  .002F,  .28F,  0,      .14F,   0,      1.5F,  .4F,   .2F},
    {"bass",    fm,      1,       .2F,    .22F,  .12F,  .006F,  .5F,   .6F,    .04F,   0,      1.6F,  .03F,  0},
    {"growl",   saw,     1.002F,  5,      16,    .08F,  .004F,  .25F,  .65F,   .025F,  0,      1.35F, .03F,  0},
    {"brass",   saw,     1.003F,  3.2F,   3,     .25F,  .025F,  .3F,   .75F,   .07F,   .004F,  1.15F, .45F,  .18F},
    {"horn",    saw,     1.002F,  2,      .8F,   .3F,   .06F,   .5F,   .85F,   .12F,   .003F,  1,     .6F,   .1F},
    {"strings", saw,     1.006F,  5,      0,     1,     .16F,   1,     .9F,    .16F,   .003F,  .7F,   .7F,   0},
    {"pluck",   saw,     1.004F,  1.8F,   11,    .06F,  .002F,  .18F,  .05F,   .06F,   0,      1.45F, .3F,   .3F},
    {"harp",    square,  1.001F,  1.4F,   4,     .09F,  .003F,  .45F,  0,      .2F,    0,      .5F,   .5F,   .2F},
    {"lead",    square,  1.003F,  3.5F,   4,     .15F,  .008F,  .3F,   .7F,    .05F,   .007F,  .7F,   .3F,   .28F},
    {"choir",   square,  1.007F,  2.6F,   0,     1,     .25F,   1,     1,      .2F,    .005F,  .36F,  .9F,   0},
  });
  // clang-format on
  const auto found = std::ranges::find(instruments, name, &Instrument::name);
  return found == instruments.end() ? nullptr : &*found;
}

}  // namespace gridfire
