#pragma once

#include "client/session/frame.hpp"
#include "common/map/flow_field.hpp"
#include "common/rules/match_status.hpp"

namespace gridfire {

/// Finds the way to the nearest exit, so that its arrow points down the corridor and not through a wall. While a
/// locked door bars the way, it leads to the nearest key or switch.
class ExitGuide {
 public:
  /// Searches a little further. Call it once a frame.
  void follow(const Frame& frame, const MatchStatus& match, Vec from);

  /// Returns the furthest place along the way that is in sight. There is none until the way has been found.
  [[nodiscard]] std::optional<Vec> waypoint() const { return waypoint_; }

 private:
  BoundedVector<Cell, decltype(MatchStatus::beacons)::limit> exits_;
  int scene_number_ = 0;
  FlowField field_;
  bool seeks_key_ = false;
  std::optional<Vec> waypoint_;
};

}  // namespace gridfire
