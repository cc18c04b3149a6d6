#include "common/rules/flight.hpp"

#include "common/core/random.hpp"
#include "common/map/ray.hpp"
#include "common/rules/input.hpp"

namespace gridfire {
namespace {

constexpr Angle spread_of_added_pellet = degrees(5);

/// A shell that would come down on a wall falls short of it.
void land_outside_walls(Flight& flight, const Grid& grid) {
  const auto is_blocked = [&] {
    return stops_bullets(grid.at(cell_of(flight.place + flight.velocity * flight.ticks_left)));
  };
  while (flight.ticks_left > 1 && is_blocked()) --flight.ticks_left;
  if (is_blocked()) flight.velocity = {};
}

void turn_back(Flight& flight, Sweep& sweep) {
  flight.path = Path::straight;
  flight.velocity = -flight.velocity;
  flight.heading = flight.heading + degrees(180);
  flight.ticks_left = std::min(flight.ticks_left, static_cast<std::uint8_t>(flight.life - flight.ticks_left));
  sweep.turned_back = true;
}

void meet_wall(Flight& flight, const WallHit& wall, Sweep& sweep) {
  sweep.to = wall.place;
  sweep.met_wall = true;
  sweep.wall = wall.cell;
  if (wall.turns_x) sweep.onwards = degrees(180) - sweep.onwards;
  if (wall.turns_y) sweep.onwards = Angle{} - sweep.onwards;
  if (flight.bounces_left > 0) {
    --flight.bounces_left;
    flight.heading = sweep.onwards;
    if (wall.turns_x) flight.velocity.x = -flight.velocity.x;
    if (wall.turns_y) flight.velocity.y = -flight.velocity.y;
  } else if (flight.path == Path::returning) {
    turn_back(flight, sweep);
  } else {
    flight.ticks_left = 0;
  }
}

}  // namespace

Load boosted_load(const Weapon& weapon, Boost boost) {
  return {.pellets = std::clamp(weapon.pellets + boost.pellets, 1, max_pellets),
          .pierce = std::min(weapon.pierce + boost.pierce, max_pierce),
          .bounces = std::min(weapon.bounces + boost.bounces, max_bounces),
          .radius = std::min(Fixed{raised(weapon.radius.raw, boost.size)}, max_body_radius),
          .splash = std::min(Fixed{raised(weapon.splash.raw, boost.size / 3)}, max_splash),
          .lifetime = std::clamp(Ticks{raised(weapon.lifetime.count(), boost.range)}, Ticks{1}, max_bullet_life)};
}

Shot aim_shot(const Rules& rules, WeaponId weapon, Vec place, Angle aim, std::uint64_t roll) {
  const Weapon& gun = rules.weapon(weapon);
  const int reach = gun.pellets == 1 ? gun.spread.raw / 2 : 0;
  const Angle stray = wrap_angle(Random{roll}.between(-reach, reach));
  return {.weapon = weapon, .origin = spot_of(place), .aim = rounded(aim + stray, aim_bits)};
}

Vec centre_of(const Effect& effect, Vec place, Angle heading, const Grid& grid) {
  return effect.ahead == Fixed{} ? place : short_of_walls(grid, place, place + direction(heading) * effect.ahead);
}

Shot shot_of(const Effect& effect, Vec place, Angle heading, const Rules& rules, const Grid& grid) {
  const Vec centre = centre_of(effect, place, heading, grid);
  return aim_shot(rules, weapon_at(effect.what), centre, heading + effect.turn, heading.raw);
}

Flight launch(const Shot& shot, int pellet, const Rules& rules, const Grid& grid) {
  const Weapon& gun = rules.weapon(shot.weapon);
  const Load load = load_of(gun, shot.boost);
  const int gaps = load.pellets - 1;
  const int added = std::max(load.pellets - gun.pellets, 0);
  const int spread = std::min(gun.spread.raw + added * spread_of_added_pellet.raw, Angle::turn);
  const Angle fan = wrap_angle(gaps == 0 ? 0 : spread * (2 * pellet - gaps) / (2 * gaps));
  const Angle heading = rounded(shot.aim + fan, aim_bits);
  const Vec centre = place_of(shot.origin);
  Flight flight{.place = short_of_walls(grid, centre, centre + direction(heading) * gun.muzzle),
                .velocity = direction(heading) * gun.speed,
                .heading = heading,
                .ticks_left = static_cast<std::uint8_t>(load.lifetime.count()),
                .bounces_left = static_cast<std::uint8_t>(load.bounces),
                .path = gun.path};
  if (gun.path == Path::lobbed) land_outside_walls(flight, grid);
  flight.life = flight.ticks_left;
  return flight;
}

Sweep fly(Flight& flight, const Grid& grid) {
  const bool rolls = flight.path == Path::rolling;
  const Vec step = rolls ? flight.velocity * (2 * flight.ticks_left) / (flight.life + 1) : flight.velocity;
  Sweep sweep{.from = flight.place, .to = flight.place + step, .onwards = flight.heading};
  if (flight.ticks_left > 0) --flight.ticks_left;
  if (flight.path != Path::lobbed) {
    if (const std::optional<WallHit> wall = cast_ray(grid, sweep.from, sweep.to)) meet_wall(flight, *wall, sweep);
    if (flight.path == Path::returning && flight.ticks_left * 2 <= flight.life) turn_back(flight, sweep);
  }
  flight.place = sweep.to;
  return sweep;
}

std::optional<Fixed> strike(const Sweep& bullet, const Sweep& body, Fixed reach, const Grid& grid) {
  // Seen from the body, the bullet starts at `gap` and moves by `closing`.
  const Vec gap = bullet.from - body.from;
  const Vec closing = bullet.to - body.to - gap;
  const std::int64_t whole = squared(closing);
  const std::int64_t towards = -dot(gap, closing);
  const Fixed part = towards <= 0       ? Fixed{}
                     : towards >= whole ? tiles(1)
                                        : Fixed{static_cast<std::int32_t>(towards / (whole / Fixed::one + 1))};
  if (!within(gap + closing * part, {}, reach)) return std::nullopt;
  if (!in_sight(grid, along(bullet, part), along(body, part))) return std::nullopt;
  return part;
}

bool can_reflect(const Flight& flight, Vec centre, Fixed radius, const Grid& grid) {
  return within(flight.place, centre, radius) && !flight.ended() && flight.path != Path::lobbed &&
         in_sight(grid, centre, flight.place);
}

}  // namespace gridfire
