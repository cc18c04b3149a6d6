#pragma once

#include <cstdint>

#include "common/core/error.hpp"

namespace gridfire {

/// Bounds the time that reading a map takes. A few bytes can ask for a shape or a picture over millions of cells.
/// Putting one tile on each cell of a layer is free, as the number of tiles has a limit of its own.
class WorkBudget {
 public:
  /// What each kind of work costs, in nanoseconds or so.
  enum Price : std::int16_t {
    marked_cell = 1,
    copied_pixel = 2,
    stamped_part = 4,
    corner_in_row = 4,
    byte_of_a_template = 4,
    tinted_pixel = 8,
    smoothed_pixel = 24,
    placed_corner = 32,
    marked_row = 32,
    cut_part = 64,
    byte_of_a_name = 64,
    new_tile = 1024,
  };

  /// Call it before the work.
  void spend(Price price, std::int64_t count = 1) {
    left_ -= price * count;
    if (left_ < 0)
      throw Error("its objects and images are too many, or cover the map too often: use fewer or smaller ones");
  }

 private:
  std::int64_t left_ = std::int64_t{1} << 29;
};

}  // namespace gridfire
