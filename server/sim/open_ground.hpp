#pragma once

#include <vector>

#include "common/core/random.hpp"
#include "common/map/map.hpp"

namespace gridfire {

/// The cells that can be walked to from some starts, kept as runs along rows.
class OpenGround {
 public:
  OpenGround(const Grid& grid, std::vector<Cell> starts);
  /// Starts from all of a map's spawns, as nearly every match does.
  explicit OpenGround(const Map& map);

  [[nodiscard]] const std::vector<Cell>& starts() const { return starts_; }
  [[nodiscard]] int size() const { return size_; }
  /// Picks a cell uniformly. The ground must not be empty.
  [[nodiscard]] Cell any_cell(Random& random) const;

 private:
  struct Run {
    Cell first;
    int cells_before = 0;
  };

  std::vector<Cell> starts_;
  std::vector<Run> runs_;
  int size_ = 0;
};

}  // namespace gridfire
