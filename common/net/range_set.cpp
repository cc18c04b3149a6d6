#include "common/net/range_set.hpp"

#include <algorithm>

namespace gridfire {

void RangeSet::add(StreamRange range) {
  if (range.empty()) return;
  const auto first = std::ranges::lower_bound(ranges_, range.begin, {}, &StreamRange::end);
  const auto last = std::ranges::upper_bound(ranges_, range.end, {}, &StreamRange::begin);
  if (first != last) range = {std::min(range.begin, first->begin), std::max(range.end, (last - 1)->end)};
  ranges_.insert(ranges_.erase(first, last), range);
}

void RangeSet::remove(StreamRange range) {
  const auto first = std::ranges::upper_bound(ranges_, range.begin, {}, &StreamRange::end);
  const auto last = std::ranges::lower_bound(ranges_, range.end, {}, &StreamRange::begin);
  if (range.empty() || first >= last) return;
  const StreamRange before{first->begin, range.begin};
  const StreamRange after{range.end, (last - 1)->end};
  ranges_.erase(first, last);
  add(before);
  add(after);
}

std::int64_t RangeSet::take_run(std::int64_t from) {
  while (!ranges_.empty() && ranges_.front().begin <= from) {
    from = std::max(from, ranges_.front().end);
    ranges_.erase(ranges_.begin());
  }
  return from;
}

}  // namespace gridfire
