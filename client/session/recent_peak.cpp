#include "client/session/recent_peak.hpp"

#include <algorithm>

namespace gridfire {

void RecentPeak::add(GameSpan sample, Instant now) {
  latest_ = sample;
  if (now >= slice_ends_) {
    slice_ends_ = now + slice_length;
    for (Slices* slices : {&highs_, &lows_}) {
      std::shift_right(slices->begin(), slices->end(), 1);
      slices->front() = sample;
    }
  }
  highs_.front() = std::max(highs_.front(), sample);
  lows_.front() = std::min(lows_.front(), sample);

  std::array<GameSpan, 2> worst{};
  std::ranges::partial_sort_copy(highs_, worst, std::greater());
  second_worst_ = worst.back();
  least_ = std::ranges::min(lows_);
}

}  // namespace gridfire
