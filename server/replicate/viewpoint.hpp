#pragma once

#include "server/replicate/viewer.hpp"
#include "server/sim/world.hpp"

namespace gridfire {

/// Says through whose eyes a client sees.
struct Viewpoint {
  EntityId body = nobody;
  Team team = Team::none;
  Vec eye;
  Fixed lead;               ///< How far the client's camera may have run from `eye` when it draws this tick.
  Area area;                ///< The view and its margin.
  bool from_above = false;  ///< Everyone is in the air, where nothing hides them.

  /// Whether walls hide a player of `other` team, and its shots.
  [[nodiscard]] bool hides(EntityId id, Team other) const {
    return !from_above && id != body && other != Team::monsters && opposed(team, other);
  }
};

/// Settles where the viewer's camera is, and says so in `snapshot.self`. `lag` is how far the client's own body runs
/// ahead of what it draws.
Viewpoint choose_viewpoint(Viewer& viewer, const World& world, Lag lag, Snapshot& snapshot);

/// Moves the camera of a viewer without a body to the next player that it may follow.
void watch_next(Viewer& viewer, const World& world);

}  // namespace gridfire
