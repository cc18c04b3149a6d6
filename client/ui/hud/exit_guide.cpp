#include "client/ui/hud/exit_guide.hpp"

#include "common/map/ray.hpp"

namespace gridfire {

void ExitGuide::follow(const Grid& grid, const MatchStatus& match, Vec from) {
  // This many cells take about 0.1 ms.
  constexpr int effort = 10'000;
  constexpr int most_steps = 12;
  decltype(exits_) exits;
  for (const Beacon& beacon : match.beacons) {
    if (beacon.kind == BeaconKind::exit) exits.push_back(beacon.cell);
  }
  if (exits != exits_) {
    exits_ = exits;
    field_.aim_at(grid, {exits.begin(), exits.end()}, FlowField::Gait::hopping);
    waypoint_.reset();
  }
  // Over water, in the middle of a hop, the last waypoint still holds.
  if (exits.empty() || grid.at(cell_of(from)) != Ground::grass) return;
  waypoint_.reset();
  std::optional<Cell> next = field_.next_from(cell_of(from), effort);
  for (int step = 0; next && step < most_steps; ++step, next = field_.next_from(*next, 0)) {
    if (waypoint_ && !in_sight(grid, from, centre_of(*next))) break;
    waypoint_ = centre_of(*next);
  }
}

}  // namespace gridfire
