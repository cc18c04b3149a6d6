#include "common/core/check.hpp"

#include <fmt/core.h>

#include <cstdio>
#include <cstdlib>

namespace gridfire {

void abort_out_of_range(std::int64_t value, std::int64_t low, std::int64_t high) {
  fmt::print(stderr, "Gridfire has a bug: {} is out of the range {} to {}. Please report it.\n", value, low, high);
  std::abort();
}

}  // namespace gridfire
