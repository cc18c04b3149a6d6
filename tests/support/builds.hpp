#pragma once

#include <stdexcept>
#include <string>
#include <vector>

#include "common/rules/rules.hpp"

namespace gridfire {

/// Finds a weapon, a perk, an ability or a prop in its list.
std::size_t position_named(const auto& list, std::string_view name) {
  const auto found = std::ranges::find(list, name, [](const auto& entry) { return entry.name.str(); });
  if (found == list.end()) throw std::invalid_argument("the rules have no " + std::string(name));
  return found - list.begin();
}

/// Leaves only these perks in the rules, and has everyone choose until it holds them all. A name may be repeated.
inline void give_everyone(Rules& rules, const std::vector<std::string_view>& names) {
  const auto all = rules.perks;
  rules.perks.clear();
  for (const std::string_view name : names) {
    rules.perks.push_back(all[position_named(all, name)]);
    rules.perks.back().stacks = 1;
    rules.perks.back().needs_friend = false;
  }
  rules.starting_perks = static_cast<int>(names.size());
}

/// The perks that make the most bullets and effects, as many as a player can hold and as often as each stacks.
inline const std::vector<std::string_view> heaviest_build{
    "spray",     "trigger_finger", "trigger_finger", "trigger_finger", "twin_shot",   "twin_shot",   "sawn_off",
    "drill",     "drill",          "rubber",         "rubber",         "long_barrel", "long_barrel", "big_bore",
    "splinter",  "tail_gun",       "airburst",       "airburst",       "static",      "static",      "static",
    "volatile",  "volatile",       "incendiary",     "frostbite",      "wildfire",    "shatter",     "haunt",
    "implosion", "firewalk",       "sentry",         "parry"};

/// Everyone also starts with `weapon`.
inline void give_everyone_the_heaviest_build(Rules& rules, std::string_view weapon) {
  rules.weapons[0] = rules.weapons[position_named(rules.weapons, weapon)];
  give_everyone(rules, heaviest_build);
}

}  // namespace gridfire
