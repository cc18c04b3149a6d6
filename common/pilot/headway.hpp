#pragma once

#include <algorithm>
#include <optional>

#include "common/core/fixed.hpp"
#include "common/core/time.hpp"

namespace gridfire {

/// Notices when a pilot has stopped coming nearer to a goal.
class Headway {
 public:
  struct Terms {
    Ticks patience{};   ///< The pilot has stalled once it has come no nearer for this long.
    Fixed drift;        ///< A goal that has moved further than this is a new one.
    Fixed near_enough;  ///< The pilot never stalls within this distance.
  };

  explicit Headway(Terms terms) : terms_(terms) {}

  /// Call it on each scan on which the pilot wants `goal`. A goal that it has not wanted for as long as its patience
  /// counts as a new one.
  bool has_stalled(Vec here, Vec goal, Tick now) {
    const Fixed distance = length(goal - here);
    const bool is_new = !best_ || !within(goal, best_->goal, terms_.drift) || now > wanted_at_ + terms_.patience;
    if (is_new || distance < std::max(best_->distance, terms_.near_enough)) best_ = Approach{goal, distance, now};
    wanted_at_ = now;
    return now > best_->at + terms_.patience;
  }

 private:
  struct Approach {
    Vec goal;
    Fixed distance;
    Tick at;
  };

  Terms terms_;
  std::optional<Approach> best_;
  Tick wanted_at_;
};

}  // namespace gridfire
