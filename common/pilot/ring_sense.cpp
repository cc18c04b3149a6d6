#include "common/pilot/ring_sense.hpp"

#include <algorithm>

namespace gridfire {

RingUrgency ring_urgency(const Perception& seen) {
  const Ring& ring = *seen.status.ring;
  const auto beyond = [&](Circle circle) { return length(seen.place() - circle.centre) - circle.radius * 7 / 8; };
  if (beyond(ring.at(seen.now + 2s)) > Fixed{} && seen.now + 2s > ring.starts) return RingUrgency::now;
  const Fixed way = beyond(ring.to.circle());
  if (way <= Fixed{} || ring.to.radius == 0) return RingUrgency::none;
  // It allows for a way that is twice the straight line.
  const Ticks walk{2 * way.raw / run_speed.raw};
  return seen.now + walk > ring.starts ? RingUrgency::soon : RingUrgency::none;
}

Vec leg_towards(const Perception& seen, Vec target, Pathfinder& paths) {
  const auto cells = paths.survey(seen.grid(), cell_of(seen.place())).found();
  if (cells.empty()) return target;
  const auto remoteness = [&](Cell cell) { return squared(centre_of(cell) - target); };
  return centre_of(std::ranges::min(cells, {}, remoteness));
}

}  // namespace gridfire
