#pragma once

#include "common/map/flow_field.hpp"
#include "common/rules/match_status.hpp"

namespace gridfire {

/// Finds the way to the nearest exit, so that its arrow points down the corridor and not through a wall.
class ExitGuide {
 public:
  /// Searches a little further. Call it once a frame, and start afresh with each map.
  void follow(const Grid& grid, const MatchStatus& match, Vec from);

  /// Returns the furthest place along the way that is in sight. There is none until the way has been found.
  [[nodiscard]] std::optional<Vec> waypoint() const { return waypoint_; }

 private:
  BoundedVector<Cell, decltype(MatchStatus::beacons)::limit> exits_;
  FlowField field_;
  std::optional<Vec> waypoint_;
};

}  // namespace gridfire
