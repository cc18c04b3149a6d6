#pragma once

#include <cstdint>
#include <string_view>

#include "common/map/grid.hpp"

namespace gridfire {

/// Rooms, cover and water, with every walkable cell connected on foot. The same arguments give the same grid under any
/// compiler. `size` is the width and the height, from 1 to `max_map_side`.
Grid generate_grid(Cell size, std::uint64_t seed);

/// Reads "64x48". Throws `Error` if it is no size that a map can have.
Cell parse_map_size(std::string_view text);

}  // namespace gridfire
