#include "server/mapfile/regions.hpp"

#include <algorithm>

namespace gridfire {

Regions::Regions(const Grid& grid, int water_crossed, const std::map<Cell, Cell>& twins)
    : links_(grid.cells().size(), blocked) {
  const std::span<const Ground> cells = grid.cells();
  const auto join_backwards = [&](int index, int stride, int cells_behind) {
    const int reach = std::min(cells_behind, water_crossed + 1);
    for (int step = 1; step <= reach; ++step) {
      const int other = index - step * stride;
      if (cells[other] == Ground::grass) join(index, other);
      if (cells[other] != Ground::water) break;
    }
  };
  for (int y = 0, index = 0; y < grid.height(); ++y) {
    for (int x = 0; x < grid.width(); ++x, ++index) {
      if (cells[index] != Ground::grass) continue;
      links_[index] = -1;
      join_backwards(index, 1, x);
      join_backwards(index, grid.width(), y);
    }
  }
  for (const auto& [one, other] : twins) {
    if (grid.at(one) != Ground::grass || grid.at(other) != Ground::grass) continue;
    join(static_cast<int>(grid.index(one)), static_cast<int>(grid.index(other)));
  }
  // Links point backwards, so one pass forwards leaves each pointing at its region's first cell.
  for (int& link : links_) {
    if (link >= 0 && links_[link] >= 0) link = links_[link];
  }
}

int Regions::root_of(int index) {
  while (links_[index] >= 0) {
    const int parent = links_[index];
    if (links_[parent] >= 0) links_[index] = links_[parent];
    index = parent;
  }
  return index;
}

void Regions::join(int a, int b) {
  const auto [first, second] = std::minmax({root_of(a), root_of(b)});
  if (first == second) return;
  links_[first] += links_[second];
  links_[second] = first;
}

}  // namespace gridfire
