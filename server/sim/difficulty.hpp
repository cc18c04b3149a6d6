#pragma once

#include "server/sim/world.hpp"

namespace gridfire {

/// Each is a percentage of the rules' value.
struct Difficulty {
  int damage = 100;   ///< The damage that enemies deal.
  int rest = 100;     ///< The time between their attacks.
  int numbers = 100;  ///< The size of a wave.
  int lead = 0;       ///< How far they aim ahead of a running player.
};

inline Difficulty difficulty_of(const World& world) {
  constexpr std::array<Difficulty, 3> levels{
      {{.damage = 50, .rest = 140, .numbers = 75}, {}, {.damage = 140, .rest = 75, .numbers = 130, .lead = 60}}};
  return levels[static_cast<std::size_t>(world.settings.difficulty)];
}

}  // namespace gridfire
