#pragma once

#include <ctime>

#include "common/core/bytes.hpp"
#include "common/core/time.hpp"

namespace gridfire {

/// The monotonic clock.
Instant now();

/// Today in UTC, as a number such as 20270104.
inline int utc_date() {
  const std::chrono::year_month_day date(std::chrono::floor<std::chrono::days>(std::chrono::system_clock::now()));
  return static_cast<int>(date.year()) * 10'000 + static_cast<int>(unsigned{date.month()} * 100 + unsigned{date.day()});
}

/// The operating system's randomness, as an `Entropy`.
void system_entropy(ByteSpan out);
std::uint64_t random_number();

/// Gives the date and the time of day in the machine's zone.
std::tm local_time(std::time_t time);

}  // namespace gridfire
