#include "server/replicate/newsdesk.hpp"

#include <bit>

#include "common/map/ray.hpp"

namespace gridfire {
namespace {

/// An outbox this full takes no more news of other people's shots, so that there is room for what concerns the player.
constexpr std::size_t busy_outbox = EventOutbox::capacity / 2;
constexpr int most_shots_heard = 2;

}  // namespace

void Newsdesk::observe(const World& world) {
  Edition& edition = editions_[number_of(world.now) % editions_.size()];
  edition.tick = world.now;
  edition.happenings.clear();
  entries_.clear();
  for (const Happening& happening : world.happenings) {
    if (happening.only_for != nobody) continue;
    entries_.push_back({happening.spot, static_cast<std::uint32_t>(edition.happenings.size())});
    edition.happenings.push_back(happening);
  }
  edition.index.rebuild(entries_, world.map->grid, SpatialIndex::Squares::wide);

  // Enough that no two bullets that a client may still know of share a mark.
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

void Newsdesk::report(Viewer& viewer, const Viewpoint& viewpoint, const View& view, const World& world) {
  if (viewer.views.count() > 0) report_happenings(viewer, viewpoint, view, world);
  report_bullets(viewer, viewpoint, world);
}

void Newsdesk::report_happenings(Viewer& viewer, const Viewpoint& viewpoint, const View& view, const World& world) {
  int shots_heard = 0;
  const auto tell = [&](const Happening& happening) {
    const auto* fired = std::get_if<ShotFired>(&happening.event.what);
    if (fired == nullptr) return viewer.events.add(happening.event);
    // A client has predicted its own shots.
    if (fired->shooter == viewer.player || viewer.events.size() >= busy_outbox) return;
    if (!viewpoint.hides(fired->shooter, happening.team) || view.find(fired->shooter) != nullptr) {
      viewer.events.add(happening.event);
      for (int pellet = 0; pellet < world.rules.weapon(fired->shot.weapon).pellets; ++pellet) {
        viewer.known_bullets.push_back(happening.first_bullet + pellet);
      }
    } else if (shots_heard++ < most_shots_heard) {
      const Angle from = rounded(angle_of(place_of(happening.spot) - viewpoint.eye), heard_direction_bits);
      viewer.events.add({happening.event.tick, ShotHeard{fired->shot.weapon, from}});
    }
  };
  const Tick first = std::max(viewer.views.last_tick(), world.now - Ticks{editions_.size()}) + Ticks{1};
  for (Tick tick = first; tick <= world.now; tick += Ticks{1}) {
    const Edition& edition = editions_[number_of(tick) % editions_.size()];
    if (edition.tick != tick) continue;
    edition.index.for_each_in(viewpoint.area, [&](const auto& entry) { tell(edition.happenings[entry.item]); });
  }
}

void Newsdesk::report_bullets(Viewer& viewer, const Viewpoint& viewpoint, const World& world) {
  ++reports_;
  auto kept = viewer.known_bullets.begin();
  for (const std::uint32_t id : viewer.known_bullets) {
    Mark& mark = mark_of(id);
    mark.known = reports_;
    *kept = id;
    kept += mark.flying == observations_ ? 1 : 0;
  }
  viewer.known_bullets.erase(kept, viewer.known_bullets.end());

  if (viewer.events.size() >= busy_outbox) return;
  bullets_.for_each_in(viewpoint.area, [&](const SpatialIndex::Entry& entry) {
    const Mark& mark = mark_of(entry.item);
    if (mark.known == reports_ || viewer.events.size() >= busy_outbox) return;
    const Bullet& bullet = world.bullets[mark.bullet];
    if (bullet.owner == viewer.player) return viewer.known_bullets.push_back(bullet.id);
    const Flight& flight = bullet.flight;
    const bool hidden = viewpoint.hides(bullet.owner, bullet.team);
    if (hidden && !in_sight(world.map->grid, flight.place, viewpoint.eye)) return;
    // The exact time left would tell how far back along its line the shooter stands.
    const auto ticks_left = static_cast<std::uint8_t>(hidden ? flight.ticks_left | 15 : flight.ticks_left);
    viewer.events.add({world.now, BulletSeen{bullet.weapon, bullet.team, entry.spot, flight.heading, ticks_left,
                                             flight.bounces_left}});
    viewer.known_bullets.push_back(bullet.id);
  });
}

}  // namespace gridfire
