#pragma once

#include <cstdint>

namespace gridfire {

/// Prints the value and its bounds, and aborts.
[[noreturn, gnu::cold]] void abort_out_of_range(std::int64_t value, std::int64_t low, std::int64_t high);

/// Returns `value`, and aborts in every build unless it lies from `low` to `high`. A failure is a mistake in the
/// program, so whatever comes from outside must be refused or saturated before it gets here.
constexpr std::int64_t check_range(std::int64_t value, std::int64_t low, std::int64_t high) {
  if (value < low || value > high) abort_out_of_range(value, low, high);
  return value;
}

}  // namespace gridfire
