#include "tests/support/drawing/drawing.hpp"

#include <iterator>
#include <sstream>

#include "common/core/error.hpp"

namespace gridfire {

Drawing::Drawing(std::string_view picture) {
  std::istringstream text{std::string(picture)};
  const std::vector<std::string> rows(std::istream_iterator<std::string>(text), {});
  grid = Grid(static_cast<int>(rows.at(0).size()), static_cast<int>(rows.size()));
  for (int y = 0; y < grid.height(); ++y) {
    for (int x = 0; x < grid.width(); ++x) {
      const char letter = rows[y].at(x);
      if (letter == '#' || letter == '~') {
        grid.set({x, y}, letter == '#' ? Ground::wall : Ground::water);
      } else if (letter != '.') {
        letters.emplace(letter, Cell{x, y});
      }
    }
  }
}

Vec Drawing::at(char letter) const {
  if (!letters.contains(letter)) throw Error("the drawing has no {}", letter);
  return centre_of(letters.lower_bound(letter)->second);
}

bool put_drawn_thing(Map& map, char letter, Cell cell) {
  static const std::map<char, std::string_view> names{
      {'x', "crate"},         {'o', "barrel"}, {'%', "cracked_wall"}, {'d', "door"},
      {'u', "unlocked_door"}, {'k', "key"},    {'w', "switch"},       {'|', "gate"},
      {'$', "chest"},         {'*', "bush"},   {'m', "mud"},          {'i', "ice"},
      {'l', "lava"},          {'p', "pit"},    {'t', "teleporter"},   {')', "conveyor_east"}};
  if (names.contains(letter)) put_thing(map, cell, names.at(letter));
  return names.contains(letter);
}

Grid pillared_grid(Cell size, int per_cent, Random& random) {
  Grid grid(size.x, size.y);
  for (int y = 0; y < size.y; ++y) {
    for (int x = 0; x < size.x; ++x) {
      if (random.percent(per_cent)) grid.set({x, y}, Ground::wall);
    }
  }
  return grid;
}

}  // namespace gridfire
