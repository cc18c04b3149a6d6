#pragma once

#include "common/core/random.hpp"
#include "common/pilot/pathfinder.hpp"
#include "common/pilot/perception.hpp"

namespace gridfire {

/// Somewhere that a pilot wants to be.
struct Goal {
  Vec place;
  Fixed slack = tiles(1, 4);  ///< The goal is reached within this distance.
  bool pressing = false;      ///< The pilot shoots on the run, and does not stop to fight.
  bool optional = false;      ///< It is not worth a long way round.
  std::uint8_t trade = 0;     ///< If this is not zero, the pilot drops the weapon in this slot when it gets there.

  [[nodiscard]] bool done_at(Vec here) const { return within(here, place, slack); }
};

/// Returns a goal at `station` from `centre`, which keeps guards from standing in a heap.
inline Goal stand_by(const Perception& seen, Vec centre, Vec station) {
  if (clear_run(seen.grid(), centre, centre + station)) return {centre + station, tiles(3, 2)};
  return {centre, tiles(3)};
}

/// Picks at random one of the pickups that `suits` accepts.
std::optional<Vec> any_pickup_place(const Map& map, Random& random, const auto& suits) {
  std::optional<Vec> chosen;
  int count = 0;
  for (const Marker& marker : map.markers) {
    if (marker.kind == MarkerKind::pickup && suits(marker) && random.below(++count) == 0) {
      chosen = centre_of(marker.cell);
    }
  }
  return chosen;
}

}  // namespace gridfire
