#pragma once

#include <algorithm>
#include <map>

#include "common/core/origin.hpp"
#include "common/core/time.hpp"

namespace gridfire {

/// Remembers until when something is held against each origin, so that to connect again is no way out of it. When it
/// is full, it forgets what would end soonest.
class OriginMemory {
 public:
  /// Gives a time in the past if nothing is held against the origin.
  [[nodiscard]] Instant until(const Origin& origin) const {
    const auto found = untils_.find(origin);
    return found == untils_.end() ? Instant::min() : found->second;
  }

  /// Never shortens what is held already.
  void hold(const Origin& origin, Instant end, Instant now) {
    if (!untils_.contains(origin)) make_room(now);
    const Instant latest = std::max(end, until(origin));
    untils_[origin] = latest;
  }

 private:
  static constexpr std::size_t most_remembered = 1024;

  void make_room(Instant now) {
    std::erase_if(untils_, [&](const auto& entry) { return entry.second <= now; });
    if (untils_.size() < most_remembered) return;
    untils_.erase(std::ranges::min_element(untils_, {}, [](const auto& entry) { return entry.second; }));
  }

  std::map<Origin, Instant> untils_;
};

}  // namespace gridfire
