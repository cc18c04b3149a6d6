#pragma once

#include <map>
#include <vector>

#include "common/map/grid.hpp"

namespace gridfire {

/// The walkable cells of a grid, grouped by which can be reached from which.
class Regions {
 public:
  static constexpr int none = -1;

  /// Cells join side by side, and in a straight line over up to `water_crossed` cells of water. Each of `twins` joins
  /// two more.
  Regions(const Grid& grid, int water_crossed, const std::map<Cell, Cell>& twins = {});

  /// The region of the cell at an index of the grid; `none` where nobody can stand.
  [[nodiscard]] int at(std::size_t index) const {
    return links_[index] < 0 ? (links_[index] == blocked ? none : static_cast<int>(index)) : links_[index];
  }
  [[nodiscard]] int size(int region) const { return region == none ? 0 : -links_[region]; }

  /// Returns the largest region that `wanted` accepts, and the first of equals.
  template <class Predicate>
  [[nodiscard]] int largest(Predicate wanted) const {
    int best = none;
    for (int index = 0; index < std::ssize(links_); ++index) {
      if (at(index) == index && size(index) > size(best) && wanted(index)) best = index;
    }
    return best;
  }
  [[nodiscard]] int largest() const {
    return largest([](int) { return true; });
  }

 private:
  static constexpr int blocked = INT32_MIN;

  int root_of(int index);
  void join(int a, int b);

  /// A region is numbered by its first cell, which holds minus its size. Its other cells hold an earlier one's index.
  std::vector<int> links_;
};

}  // namespace gridfire
