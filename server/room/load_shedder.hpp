#pragma once

#include <algorithm>

#include "common/core/time.hpp"

namespace gridfire {

/// Decides how many snapshots the host can afford. Ticks come first: while they run later and later, every client
/// gets fewer snapshots, in equal measure.
class LoadShedder {
 public:
  /// What a client must have saved up for one snapshot.
  static constexpr int price = 1024;
  static constexpr int full_income = price / 2;

  /// What each client saves up on a tick that starts `late`.
  int income(Duration late) {
    // After one stall the host is late too, but catches up with each tick.
    losing_ground_ = late < Ticks{1} ? 0 : losing_ground_ + (late >= last_late_ ? 1 : -1);
    losing_ground_ = std::max(losing_ground_, 0);
    last_late_ = late;
    if (losing_ground_ >= 4 || (shedding() && late > Ticks{2})) {
      income_ = std::max(income_ * 15 / 16, full_income / 6);
    } else if (late < 2ms) {
      income_ = std::min(income_ + 2, full_income);
    }
    return income_;
  }

  [[nodiscard]] bool shedding() const { return income_ < full_income; }

 private:
  int income_ = full_income;
  int losing_ground_ = 0;
  Duration last_late_{};
};

}  // namespace gridfire
