#include "server/sim/modes/ring_course.hpp"

#include <algorithm>
#include <array>

namespace gridfire {
namespace {

struct RingPace {
  int players;
  int seconds;
  int moves;
};

/// The last squads meet some time before the ring is gone, so a match is shorter than its course.
constexpr auto ring_paces = std::to_array<RingPace>(
    {{0, 120, 3}, {8, 260, 4}, {30, 330, 5}, {100, 450, 6}, {300, 590, 7}, {1000, 730, 8}, {max_players, 1200, 10}});
/// Whatever keeps players alive once the ring is gone, the match ends this much later.
constexpr Ticks ring_overtime = 30s;

}  // namespace

void RingCourse::begin(World& world, int players) {
  const auto* above = std::ranges::lower_bound(ring_paces, std::max(players, 1), {}, &RingPace::players);
  const RingPace& below = above[-1];
  Ticks course = std::chrono::seconds(below.seconds + (above->seconds - below.seconds) * (players - below.players) /
                                                          (above->players - below.players));
  if (world.ends_at) course = std::min(course, (*world.ends_at - world.now) * 9 / 10);
  world.ends_at = std::min(world.ends_at.value_or(Tick::max()), world.now + course + ring_overtime);
  moves_ = above->moves;
  move_time_ = std::max(course / moves_, Ticks{2});

  const Cell middle{world.grid().width() / 2, world.grid().height() / 2};
  first_radius_ = length(centre_of(middle)).floor() + 2;
  plan_move(world, {middle, first_radius_});
}

bool RingCourse::step(World& world) {
  const Ring ring = *world.status.ring;
  if (world.now == ring.starts) world.announce(Milestone::ring_closing);
  if (world.now < ring.ends || move_ + 1 == moves_) return false;
  ++move_;
  plan_move(world, ring.to);
  return true;
}

int RingCourse::damage() const { return 8 + 32 * move_ / std::max(moves_ - 1, 1); }

/// The radius falls fastest at first, so that the area left keeps up with the players left.
void RingCourse::plan_move(World& world, RingStop from) const {
  const int left = moves_ - move_ - 1;
  const int radius = first_radius_ * left * (left + moves_) / (2 * moves_ * moves_);
  // Half of the slack at most, so that the ring keeps off the map's edge.
  const Cell centre = spawn_within(world, {centre_of(from.centre), tiles(from.radius - radius, 2)});
  world.status.ring = Ring{from, {centre, radius}, world.now + move_time_ / 2, world.now + move_time_};
}

Cell spawn_within(World& world, Circle circle) {
  const std::vector<Cell>& spawns = world.lookups.spawns_of(Team::none);
  Cell chosen = std::ranges::min(spawns, {}, [&](Cell cell) { return squared(centre_of(cell) - circle.centre); });
  int inside = 0;
  for (const Cell cell : spawns) {
    if (circle.holds(centre_of(cell)) && world.random.below(++inside) == 0) chosen = cell;
  }
  return chosen;
}

}  // namespace gridfire
