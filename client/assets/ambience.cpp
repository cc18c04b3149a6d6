#include "client/assets/ambience.hpp"

#include <algorithm>

namespace gridfire {

const Ambience* find_ambience(std::string_view theme) {
  // clang-format off
  static constexpr auto ambiences = std::to_array<Ambience>({
    {"meadow",  1.1F, 3500, .16F, {{{420, 1.2F, .16F, 9}, {3800, 1, .018F, 5.3F}}},
                                  {{{"finch", 5}, {"dove", 14}, {"cricket", 7}}}},
    {"foundry", 1.9F, 5500, .32F, {{{95, .7F, .42F, 3.9F}, {900, 1.4F, .04F, 7}}},
                                  {{{"clank", 5}, {"steam", 9}, {"chain", 12}}}},
    {"crypt",   3.2F, 2600, .45F, {{{90, .8F, .4F, 11}, {310, .15F, .07F, 7.3F}}},
                                  {{{"drip", 3}, {"moan", 17}, {"chain", 19}}}},
    {"glacier", 2.4F, 7000, .26F, {{{700, .14F, .06F, 6.1F}, {260, 1.2F, .24F, 9.7F}}},
                                  {{{"creak", 9}, {"icicles", 7}, {"calving", 21}}}},
  });
  // clang-format on
  const auto found = std::ranges::find(ambiences, theme, &Ambience::theme);
  return found == ambiences.end() ? nullptr : &*found;
}

}  // namespace gridfire
