#pragma once

#include <span>
#include <vector>

#include "common/core/random.hpp"
#include "common/map/grid.hpp"

namespace gridfire {

/// The cells that can be walked to from some starts, kept as runs along rows.
class OpenGround {
 public:
  OpenGround(const Grid& grid, std::span<const Cell> starts);

  [[nodiscard]] int size() const { return size_; }
  /// Each is as likely as any other. There must be one.
  [[nodiscard]] Cell any_cell(Random& random) const;

 private:
  struct Run {
    Cell first;
    int cells_before = 0;
  };

  std::vector<Run> runs_;
  int size_ = 0;
};

}  // namespace gridfire
