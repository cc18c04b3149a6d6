#pragma once

#include "server/sim/world.hpp"

namespace gridfire {

/// Each is a percentage of the rules' value.
struct Difficulty {
  int damage = 100;   ///< The damage that enemies deal.
  int rest = 100;     ///< The time between their attacks.
  int numbers = 100;  ///< The size of a wave.
  int lead = 0;       ///< How far they aim ahead of a running player.
  int elites = 0;     ///< This is added to the chance of an elite.
};

inline Difficulty difficulty_of(const World& world) {
  constexpr std::array<Difficulty, 3> levels{
      {{.damage = 50, .rest = 140, .numbers = 75}, {}, {.damage = 140, .rest = 75, .numbers = 130, .lead = 60}}};
  constexpr Difficulty for_each_danger{.damage = 12, .rest = 6, .numbers = 8, .lead = 8, .elites = 4};
  const Difficulty& level = levels[static_cast<std::size_t>(world.settings.difficulty)];
  const int danger = world.settings.danger;
  return {.damage = level.damage + danger * for_each_danger.damage,
          .rest = level.rest - danger * for_each_danger.rest,
          .numbers = level.numbers + danger * for_each_danger.numbers,
          .lead = level.lead + danger * for_each_danger.lead,
          .elites = danger * for_each_danger.elites};
}

}  // namespace gridfire
