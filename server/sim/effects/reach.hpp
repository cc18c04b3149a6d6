#pragma once

// Effects find bodies only here, so a wall shelters from every one of them.

#include <span>

#include "common/map/ray.hpp"
#include "common/rules/hit.hpp"
#include "server/sim/world.hpp"

namespace gridfire {

/// One effect reaches at most this many bodies.
using Reached = BoundedVector<Body, 40>;

/// Calls `visit(body)` for each solid body that lies within `radius` of `centre`, walls aside.
void for_each_body_near(World& world, Vec centre, Fixed radius, auto&& visit) {
  const HistoryFrame& frame = world.latest_frame();
  const Fixed margin = radius + world.lookups.widest_body;
  int looked_at = 0;
  frame.index.for_each_in(area_around(centre, {margin, margin}), [&](SpatialIndex::Entry entry) {
    const Body& body = frame.bodies[entry.item];
    ++looked_at;
    if (body.state.solid() && within(place_of(body.spot), centre, radius + radius_of(body.state, world.rules))) {
      visit(body);
    }
  });
  world.effect_work += looked_at / 16;
}

/// Lists the bodies within `radius` and in sight of `centre` that `wanted(body)` accepts.
Reached bodies_in_reach(World& world, Vec centre, Fixed radius, auto&& wanted) {
  Reached reached;
  for_each_body_near(world, centre, radius, [&](const Body& body) {
    if (!reached.full() && wanted(body) && in_sight(world.grid(), centre, place_of(body.spot))) reached.push_back(body);
  });
  world.effect_work += static_cast<int>(reached.size());
  return reached;
}

/// Finds the nearest body within `radius` and in sight of `centre` that `cause` can hit, other than those `spared`.
inline std::optional<Body> nearest_foe(World& world, const Attack& cause, Vec centre, Fixed radius,
                                       std::span<const EntityId> spared = {}) {
  std::optional<Body> nearest;
  std::int64_t least = INT64_MAX;
  for_each_body_near(world, centre, radius, [&](const Body& body) {
    const std::int64_t distance = squared(place_of(body.spot) - centre);
    if (distance >= least || !opposed(cause.team, body.state.team) || std::ranges::count(spared, body.id) > 0) return;
    if (!can_hit(world.rules, cause.attacker, cause.team, body.id, body.state)) return;
    if (!in_sight(world.grid(), centre, place_of(body.spot))) return;
    least = distance;
    nearest = body;
  });
  ++world.effect_work;
  return nearest;
}

}  // namespace gridfire
