#pragma once

#include "common/map/grid.hpp"
#include "common/rules/body.hpp"

namespace gridfire {

/// One pull of a trigger. It is already at the precision of the wire, so the server and every client fly the same
/// bullets.
struct Shot {
  WeaponId weapon{};
  Spot origin;  ///< The shooter's centre.
  Angle aim;

  friend bool operator==(const Shot&, const Shot&) = default;
};

/// Makes a shot from `place` along `aim`. A single bullet strays within its spread, and `roll` is the seed for that.
Shot aim_shot(const Rules& rules, WeaponId weapon, Vec place, Angle aim, std::uint64_t roll);

/// A bullet in the air. It is launched and flown once on the tick of its shot.
struct Flight {
  Vec place;
  Vec velocity;
  Angle heading;
  std::uint8_t ticks_left = 0;
  std::uint8_t bounces_left = 0;

  [[nodiscard]] bool ended() const { return ticks_left == 0; }
};

/// Starts pellet number `pellet` of `shot` at the shooter's edge, or at the wall that the muzzle touches.
Flight launch(const Shot& shot, int pellet, const Rules& rules, const Grid& grid);

/// A straight movement within one tick.
struct Sweep {
  Vec from;
  Vec to;
  bool met_wall = false;
};

/// Flies one tick. A wall ends it, or turns it if it may bounce; water does neither.
Sweep fly(Flight& flight, const Grid& grid);

/// Returns when in the tick, from zero to one, a bullet comes nearest to a moving body, if that is within `reach`
/// with no wall between them.
std::optional<Fixed> strike(const Sweep& bullet, const Sweep& body, Fixed reach, const Grid& grid);

constexpr Vec along(const Sweep& sweep, Fixed part) { return sweep.from + (sweep.to - sweep.from) * part; }

}  // namespace gridfire
