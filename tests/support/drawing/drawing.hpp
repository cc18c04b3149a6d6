#pragma once

#include <map>
#include <string>
#include <string_view>

#include "common/core/random.hpp"
#include "common/map/map.hpp"

namespace gridfire {

/// A grid drawn as text, one row a word: `#` is wall, `~` water and anything else grass.
struct Drawing {
  explicit Drawing(std::string_view picture);

  /// The middle of the first cell with this letter.
  [[nodiscard]] Vec at(char letter) const;

  Grid grid;
  std::multimap<char, Cell> letters;
};

/// Grass with walls on `per_cent` of its cells.
Grid pillared_grid(Cell size, int per_cent, Random& random);

/// `middle`, with `rows` of grass above it and below.
inline std::string field_round(std::string_view middle, int rows) {
  std::string grass;
  for (int row = 0; row < rows; ++row) grass += std::string(middle.size(), '.') + '\n';
  return grass + std::string(middle) + '\n' + grass;
}

/// Puts the thing that a letter stands for on the cell, and says whether it stands for one.
///
///     x crate   o barrel   % cracked wall   d door   u unlocked door   k key   w switch   | gate
///     $ chest   * bush     m mud   i ice    l lava   p pit   t teleporter   ) conveyor to the east
bool put_drawn_thing(Map& map, char letter, Cell cell);

}  // namespace gridfire
