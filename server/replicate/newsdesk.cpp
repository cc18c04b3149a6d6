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

  entries_.resize(world.bullets.size());
  for (std::uint32_t i = 0; i < entries_.size(); ++i) entries_[i] = {spot_of(world.bullets[i].flight.place), i};
  bullets_.rebuild(entries_, world.map->grid, SpatialIndex::Squares::wide);
  // Wide enough that no two bullets that a client may still know of share a stamp.
  const std::uint32_t id_span = world.bullets.empty() ? 0 : world.bullets.back().id - world.bullets.front().id;
  stamps_.resize(std::max<std::size_t>({stamps_.size(), std::bit_ceil(std::size_t{id_span}) * 4, 4096}));
}

void Newsdesk::report(Viewer& viewer, const Viewpoint& viewpoint, const View& view, const World& world) {
  const Ticks passed = viewer.views.count() == 0 ? Ticks{0} : world.now - viewer.views.last_tick();
  auto kept = viewer.known_bullets.begin();
  for (Viewer::KnownBullets known : viewer.known_bullets) {
    const bool flying = known.ticks_left > passed.count();
    known.ticks_left = static_cast<std::uint16_t>(known.ticks_left - passed.count());
    *kept = known;
    kept += flying ? 1 : 0;
  }
  viewer.known_bullets.erase(kept, viewer.known_bullets.end());
  if (passed > Ticks{0}) report_happenings(viewer, viewpoint, view, world);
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
      const Weapon& weapon = world.rules.weapon(fired->shot.weapon);
      viewer.events.add(happening.event);
      viewer.known_bullets.push_back({happening.first_bullet, static_cast<std::uint16_t>(weapon.pellets),
                                      static_cast<std::uint16_t>(weapon.lifetime.count())});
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
  if (viewer.events.size() >= busy_outbox) return;
  ++stamp_;
  for (const Viewer::KnownBullets& known : viewer.known_bullets) {
    for (std::uint32_t i = 0; i < known.count; ++i) stamp_of(known.first_id + i) = stamp_;
  }
  bullets_.for_each_in(viewpoint.area, [&](const SpatialIndex::Entry& entry) {
    const Bullet& bullet = world.bullets[entry.item];
    if (stamp_of(bullet.id) == stamp_ || bullet.owner == viewer.player || viewer.events.size() >= busy_outbox) return;
    const Flight& flight = bullet.flight;
    const bool hidden = viewpoint.hides(bullet.owner, bullet.team);
    if (hidden && !in_sight(world.map->grid, flight.place, viewpoint.eye)) return;
    // The exact time left would tell how far back along its line the shooter stands.
    const auto ticks_left = static_cast<std::uint8_t>(hidden ? flight.ticks_left | 15 : flight.ticks_left);
    viewer.events.add({world.now, BulletSeen{bullet.weapon, bullet.team, entry.spot, flight.heading, ticks_left,
                                             flight.bounces_left}});
    viewer.known_bullets.push_back({bullet.id, 1, ticks_left});
  });
}

}  // namespace gridfire
