#include "server/sim/enemies/gaits.hpp"

namespace gridfire {
namespace {

constexpr Fixed dodger_sight = tiles(7);
/// A dodge is applied as knockback, which in all moves a body four times as far as on its first tick.
constexpr Fixed sidestep = tiles(7, 16);

const SpatialIndex& bullets_of_players(World& world) {
  Lookups& lookups = world.lookups;
  if (std::exchange(lookups.bullets_indexed_at, world.now) == world.now) return lookups.bullets;
  lookups.entries.clear();
  for (std::uint32_t i = 0; i < world.bullets.size(); ++i) {
    const Bullet& bullet = world.bullets[i];
    if (bullet.cause.team != Team::monsters) lookups.entries.push_back({spot_of(bullet.flight.place), i});
  }
  lookups.bullets.rebuild(lookups.entries, world.grid());
  return lookups.bullets;
}

/// Returns the direction out of the path of a bullet that is about to hit.
std::optional<Vec> way_to_dodge(Turn& turn) {
  const Vec place = turn.enemy.place;
  std::optional<Vec> way;
  const Area area = area_around(place, {dodger_sight, dodger_sight});
  bullets_of_players(turn.world).for_each_in(area, [&](SpatialIndex::Entry entry) {
    if (way) return;
    const Flight& flight = turn.world.bullets[entry.item].flight;
    if (dot(flight.velocity, place - flight.place) <= 0) return;
    const Vec ahead = direction(flight.heading);
    const std::int64_t miss = cross(ahead, place - flight.place) / Fixed::one;
    if (std::abs(miss) > (turn.kind.radius + tiles(1, 2)).raw) return;
    const Vec aside = miss < 0 ? Vec{ahead.y, -ahead.x} : Vec{-ahead.y, ahead.x};
    way = stops_feet(turn.world.grid().at(cell_of(place + aside))) ? -aside : aside;
  });
  return way;
}

}  // namespace

bool dodge(Turn& turn) {
  Enemy& enemy = turn.enemy;
  if (turn.kind.dodge == Ticks{0} || turn.world.now < enemy.next_move_at) return false;
  const std::optional<Vec> way = way_to_dodge(turn);
  if (!way) return false;
  enemy.push += *way * sidestep;
  enemy.next_move_at = turn.world.now + turn.kind.dodge;
  turn.stand();
  return true;
}

}  // namespace gridfire
