#include "server/replicate/event_replicator.hpp"

#include <bit>

#include "common/map/ray.hpp"

namespace gridfire {
namespace {

constexpr int most_shots_heard = 2;

/// Says whether the viewer's outbox takes a shot, a bullet or a blast of `owner`.
bool has_room(const Viewer& viewer, const Viewpoint& viewpoint, EntityId owner, Team team) {
  if (viewer.events.has_room_for_decoration()) return true;
  return viewer.events.has_room_for_danger() && owner != viewpoint.body && opposed(team, viewpoint.team);
}

}  // namespace

void EventReplicator::observe(const World& world) {
  TickEvents& tick_events = recent_ticks_[number_of(world.now) % recent_ticks_.size()];
  tick_events.tick = world.now;
  tick_events.events.clear();
  entries_.clear();
  for (const WorldEvent& world_event : world.events) {
    if (world_event.only_for != nobody) continue;
    entries_.push_back({world_event.spot, static_cast<std::uint32_t>(tick_events.events.size())});
    tick_events.events.push_back(world_event);
  }
  tick_events.index.rebuild(entries_, world.map->grid, SpatialIndex::Squares::wide);

  // There are enough marks that no two bullets that a client may still know of share one.
  const std::uint32_t id_span = world.bullets.empty() ? 0 : world.bullets.back().id - world.bullets.front().id;
  marks_.resize(std::max<std::size_t>({marks_.size(), std::bit_ceil(std::size_t{id_span}) * 2, 4096}));
  ++observations_;
  entries_.resize(world.bullets.size());
  for (std::uint32_t i = 0; i < entries_.size(); ++i) {
    const Bullet& bullet = world.bullets[i];
    entries_[i] = {spot_of(bullet.flight.place), bullet.id};
    mark_of(bullet.id) = {.bullet = i, .flying = observations_};
  }
  bullets_.rebuild(entries_, world.map->grid, SpatialIndex::Squares::wide);
}

void EventReplicator::report(Viewer& viewer, const Viewpoint& viewpoint, const View& view, const World& world) {
  if (viewer.views.count() > 0) report_events(viewer, viewpoint, view, world);
  report_bullets(viewer, viewpoint, world);
}

void EventReplicator::report_events(Viewer& viewer, const Viewpoint& viewpoint, const View& view, const World& world) {
  int shots_heard = 0;
  const auto add = [&](const WorldEvent& world_event) {
    const auto* fired = std::get_if<ShotFired>(&world_event.event.what);
    const auto* effect = std::get_if<EffectSeen>(&world_event.event.what);
    const auto* blast = std::get_if<Blast>(&world_event.event.what);
    if (fired == nullptr && effect == nullptr && blast == nullptr) return viewer.events.add(world_event.event);
    const EntityId owner = fired != nullptr ? fired->shooter : effect != nullptr ? effect->owner : blast->shooter;
    if (!has_room(viewer, viewpoint, owner, world_event.team)) return;
    if (blast != nullptr) return viewer.events.add(world_event.event);
    if (effect != nullptr) {
      // An effect behind a wall would give away where its owner hides.
      const bool hidden = viewpoint.hides(effect->owner, effect->team) && view.find(effect->owner) == nullptr;
      if (!hidden || in_sight(world.grid(), place_of(effect->spot), viewpoint.eye))
        viewer.events.add(world_event.event);
      return;
    }
    if (fired->shooter == viewer.player && world_event.foreseen) return;
    if (!viewpoint.hides(fired->shooter, world_event.team) || view.find(fired->shooter) != nullptr) {
      viewer.events.add(world_event.event);
      for (int pellet = pellets_of(fired->shot, world.rules) - 1; pellet >= 0; --pellet) {
        viewer.known_bullets.push_back(world_event.first_bullet + pellet);
      }
    } else if (!fired->effect_of && shots_heard++ < most_shots_heard) {
      const Angle from = rounded(angle_of(place_of(world_event.spot) - viewpoint.eye), heard_direction_bits);
      viewer.events.add({world_event.event.tick, ShotHeard{fired->shot.weapon, from}});
    }
  };
  const Tick first = std::max(viewer.views.last_tick(), world.now - Ticks{recent_ticks_.size()}) + Ticks{1};
  for (Tick tick = first; tick <= world.now; tick += Ticks{1}) {
    const TickEvents& tick_events = recent_ticks_[number_of(tick) % recent_ticks_.size()];
    if (tick_events.tick != tick) continue;
    tick_events.index.for_each_in(viewpoint.area, [&](const auto& entry) { add(tick_events.events[entry.item]); });
  }
}

void EventReplicator::report_bullets(Viewer& viewer, const Viewpoint& viewpoint, const World& world) {
  ++reports_;
  auto kept = viewer.known_bullets.begin();
  for (const std::uint32_t id : viewer.known_bullets) {
    Mark& mark = mark_of(id);
    mark.known = reports_;
    *kept = id;
    kept += mark.flying == observations_ ? 1 : 0;
  }
  viewer.known_bullets.erase(kept, viewer.known_bullets.end());

  if (!viewer.events.has_room_for_danger()) return;
  bullets_.for_each_in(viewpoint.area, [&](const SpatialIndex::Entry& entry) {
    const Mark& mark = mark_of(entry.item);
    if (mark.known == reports_ || !viewer.events.has_room_for_danger()) return;
    const Bullet& bullet = world.bullets[mark.bullet];
    if (bullet.cause.attacker == viewer.player) return viewer.known_bullets.push_back(bullet.id);
    if (!has_room(viewer, viewpoint, bullet.cause.attacker, bullet.cause.team)) return;
    const Flight& flight = bullet.flight;
    const bool hidden = viewpoint.hides(bullet.cause.attacker, bullet.cause.team);
    if (hidden && !in_sight(world.grid(), flight.place, viewpoint.eye)) return;
    // The exact time left would show how far back along its line the shooter stands.
    const bool straight = flight.path == Path::straight;
    const auto ticks_left = static_cast<std::uint8_t>(hidden && straight ? flight.ticks_left | 15 : flight.ticks_left);
    viewer.events.add({world.now, BulletSeen{bullet.weapon, bullet.cause.team, entry.spot, flight.heading, ticks_left,
                                             flight.bounces_left, bullet.boost, flight.path,
                                             straight ? std::uint8_t{0} : flight.life}});
    viewer.known_bullets.push_back(bullet.id);
  });
}

}  // namespace gridfire
