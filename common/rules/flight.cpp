#include "common/rules/flight.hpp"

#include "common/core/random.hpp"
#include "common/map/ray.hpp"
#include "common/rules/input.hpp"

namespace gridfire {

Shot aim_shot(const Rules& rules, WeaponId weapon, Vec place, Angle aim, std::uint64_t roll) {
  const Weapon& gun = rules.weapon(weapon);
  const int reach = gun.pellets == 1 ? gun.spread.raw / 2 : 0;
  const Angle stray = wrap_angle(Random{roll}.between(-reach, reach));
  return {.weapon = weapon, .origin = spot_of(place), .aim = rounded(aim + stray, aim_bits)};
}

Flight launch(const Shot& shot, int pellet, const Rules& rules, const Grid& grid) {
  const Weapon& gun = rules.weapon(shot.weapon);
  const int gaps = gun.pellets - 1;
  const Angle fan = wrap_angle(gaps == 0 ? 0 : gun.spread.raw * (2 * pellet - gaps) / (2 * gaps));
  const Angle heading = rounded(shot.aim + fan, aim_bits);
  const Vec centre = place_of(shot.origin);
  const Vec muzzle = centre + direction(heading) * gun.muzzle;
  const std::optional<WallHit> wall = cast_ray(grid, centre, muzzle);
  return {.place = wall ? wall->place : muzzle,
          .velocity = direction(heading) * gun.speed,
          .heading = heading,
          .ticks_left = static_cast<std::uint8_t>(gun.lifetime.count()),
          .bounces_left = static_cast<std::uint8_t>(gun.bounces)};
}

Sweep fly(Flight& flight, const Grid& grid) {
  Sweep sweep{.from = flight.place, .to = flight.place + flight.velocity};
  if (flight.ticks_left > 0) --flight.ticks_left;
  if (const std::optional<WallHit> wall = cast_ray(grid, sweep.from, sweep.to)) {
    sweep.to = wall->place;
    sweep.met_wall = true;
    if (flight.bounces_left == 0) {
      flight.ticks_left = 0;
    } else {
      --flight.bounces_left;
      if (wall->turns_x) {
        flight.velocity.x = -flight.velocity.x;
        flight.heading = degrees(180) - flight.heading;
      }
      if (wall->turns_y) {
        flight.velocity.y = -flight.velocity.y;
        flight.heading = Angle{} - flight.heading;
      }
    }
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

}  // namespace gridfire
