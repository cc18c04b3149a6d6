#include "client/ui/hud/exit_guide.hpp"

#include <utility>

#include "common/map/ray.hpp"

namespace gridfire {

void ExitGuide::follow(const Frame& frame, const MatchStatus& match, Vec from) {
  // This many cells take about 0.1 ms.
  constexpr int effort = 10'000;
  constexpr int most_steps = 12;
  const Grid& grid = frame.grid();
  decltype(exits_) exits;
  for (const Beacon& beacon : match.beacons) {
    if (is_destination(beacon.kind)) exits.push_back(beacon.cell);
  }
  const auto spoils = [&](const SeenEdit& edit) { return seeks_key_ || !field_.follow(edit.cell); };
  if (std::exchange(scene_number_, frame.scene_number) != frame.scene_number || exits != exits_ ||
      std::ranges::any_of(frame.edits, spoils)) {
    exits_ = exits;
    seeks_key_ = false;
    field_.aim_at(grid, {exits.begin(), exits.end()}, FlowField::Gait::forcing);
    waypoint_.reset();
  }
  // Over water, in the middle of a hop, the last waypoint still holds.
  if (exits.empty() || grid.footing(cell_of(from)) != Ground::grass) return;
  waypoint_.reset();
  std::optional<Cell> next = field_.next_from(cell_of(from), effort);
  if (!seeks_key_ && field_.exhausted() && !field_.steps_from(cell_of(from), 0)) {
    seeks_key_ = true;
    std::vector<Cell> keys;
    grid.for_each_thing([&](Cell cell, ThingId thing) {
      if (grid.signposts().signalling.has(thing)) keys.push_back(cell);
    });
    field_.aim_at(grid, keys, FlowField::Gait::forcing);
  }
  for (int step = 0; next && step < most_steps; ++step, next = field_.next_from(*next, 0)) {
    if (waypoint_ && !in_sight(grid, from, centre_of(*next))) break;
    waypoint_ = centre_of(*next);
    if (grid.twin_of(*next)) break;
  }
}

}  // namespace gridfire
