#pragma once

#include "common/core/random.hpp"
#include "common/pilot/perception.hpp"
#include "common/pilot/wayfinder.hpp"

namespace gridfire {

/// Somewhere that a pilot wants to be.
struct Errand {
  Vec place;
  Fixed slack = tiles(1, 4);  ///< This near is near enough.
  bool pressing = false;      ///< It shoots on the run, and does not stop to fight.
  bool optional = false;      ///< It is not worth a long way round.

  [[nodiscard]] bool done_at(Vec here) const { return within(here, place, slack); }
};

/// A place at `station` from `centre`, which keeps guards from standing in a heap.
inline Errand stand_by(const Perception& seen, Vec centre, Vec station) {
  if (clear_run(seen.map.grid, centre, centre + station)) return {centre + station, tiles(3, 2)};
  return {centre, tiles(3)};
}

/// A pickup's place, chosen at random among those that `suits` accepts.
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
