#pragma once

#include <algorithm>

#include "common/core/time.hpp"
#include "common/map/grid.hpp"

namespace gridfire {

/// In tiles. It reaches across the largest map.
constexpr int max_ring_radius = 2 * max_map_side;

struct Circle {
  Vec centre;
  Fixed radius;

  [[nodiscard]] bool holds(Vec place) const { return radius > Fixed{} && within(place, centre, radius); }
};

/// Where a royale's ring stands still between two moves.
struct RingStop {
  Cell centre;
  int radius = 0;  ///< In tiles.

  [[nodiscard]] Circle circle() const { return {centre_of(centre), tiles(radius)}; }
  friend bool operator==(const RingStop&, const RingStop&) = default;
};

/// One move of the ring, from which both sides work out its edge on any tick.
struct Ring {
  RingStop from;
  RingStop to;
  Tick starts;
  Tick ends;

  [[nodiscard]] Circle at(Tick tick) const {
    if (tick >= ends) return to.circle();
    if (tick <= starts) return from.circle();
    const auto part = [&](Fixed first, Fixed last) {
      const std::int64_t moved = std::int64_t{(last - first).raw} * (tick - starts).count() / (ends - starts).count();
      return Fixed{first.raw + static_cast<std::int32_t>(moved)};
    };
    const Circle first = from.circle();
    const Circle last = to.circle();
    return {{part(first.centre.x, last.centre.x), part(first.centre.y, last.centre.y)},
            part(first.radius, last.radius)};
  }

  friend bool operator==(const Ring&, const Ring&) = default;
};

}  // namespace gridfire
