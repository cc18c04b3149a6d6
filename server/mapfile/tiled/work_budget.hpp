#pragma once

#include <cstdint>

#include "common/core/error.hpp"

namespace gridfire {

/// Bounds the time that reading a map takes. A few bytes can ask for a shape or a picture over millions of cells.
/// Putting one tile on each cell of a layer is free, and so is reading names, as both have limits of their own.
class WorkBudget {
 public:
  /// Each kind of work has a cost. Raising one would refuse maps that people already have.
  enum Cost : std::uint8_t {
    marked_cell = 1,
    copied_pixel = 1,
    stamped_part = 1,
    corner_in_row = 4,
    marked_row = 4,
    byte_of_a_template = 4,
    searched_cell = 4,
    repainted_pixel = 8,
    placed_corner = 16,
    cut_part = 64,
  };

  /// Call it before the work.
  void spend(Cost cost, std::int64_t count = 1) {
    left_ -= cost * count;
    if (left_ < 0)
      throw Error("its objects and images are too many, or cover the map too often: use fewer or smaller ones");
  }

 private:
  std::int64_t left_ = std::int64_t{1} << 29;
};

}  // namespace gridfire
