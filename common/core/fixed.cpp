#include "common/core/fixed.hpp"

#include <bit>

namespace gridfire {

Fixed root(std::int64_t square) {
  if (square <= 0) return {};
  const auto n = static_cast<std::uint64_t>(square);
  // Newton's method falls steadily from any start above the root.
  std::uint64_t guess = std::uint64_t{1} << ((std::bit_width(n) + 1) / 2);
  for (std::uint64_t next = (guess + n / guess) / 2; next < guess; next = (guess + n / guess) / 2) guess = next;
  return {static_cast<std::int32_t>(guess)};
}

Vec with_length(Vec a, Fixed wanted) {
  const std::int64_t present = length(a).raw;
  if (present == 0) return {};
  const auto scale = [&](Fixed part) {
    return Fixed{static_cast<std::int32_t>(std::int64_t{part.raw} * wanted.raw / present)};
  };
  return {scale(a.x), scale(a.y)};
}

}  // namespace gridfire
