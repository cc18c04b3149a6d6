#pragma once

#include "common/map/grid.hpp"
#include "common/rules/body.hpp"

namespace gridfire {

/// The stats that change how bullets fly. A shot carries them, so that anyone can fly it without knowing who fired.
struct Boost {
  std::int16_t pellets = 0;
  std::int16_t pierce = 0;
  std::int16_t bounces = 0;
  std::int16_t size = 0;
  std::int16_t range = 0;

  friend bool operator==(Boost, Boost) = default;
};

/// Calls `visit(field, least, most)` for each field. A shot of fewer pellets than its weapon's is a reflected one.
void for_each_boost(auto& boost, auto&& visit) {
  auto& [pellets, pierce, bounces, size, range] = boost;
  visit(pellets, 1 - max_pellets, facts_of(Stat::pellets).most);
  visit(pierce, 0, max_pierce);
  visit(bounces, 0, max_bounces);
  visit(size, facts_of(Stat::size).least, facts_of(Stat::size).most);
  visit(range, facts_of(Stat::range).least, facts_of(Stat::range).most);
}

constexpr Boost boost_of(const Stats& stats) {
  return {stats[Stat::pellets], stats[Stat::pierce], stats[Stat::bounces], stats[Stat::size], stats[Stat::range]};
}

/// The numbers of a weapon that a boost changes.
struct Load {
  int pellets = 1;
  int pierce = 0;
  int bounces = 0;
  Fixed radius;
  Fixed splash;
  Ticks lifetime{};
};

Load boosted_load(const Weapon& weapon, Boost boost);
inline Load load_of(const Weapon& weapon, Boost boost) {
  if (boost != Boost{}) return boosted_load(weapon, boost);
  return {weapon.pellets, weapon.pierce, weapon.bounces, weapon.radius, weapon.splash, weapon.lifetime};
}

/// One pull of a trigger. It is already at the precision of the wire, so the server and every client fly the same
/// bullets.
struct Shot {
  WeaponId weapon{};
  Spot origin;  ///< The shooter's centre.
  Angle aim;
  Boost boost;

  friend bool operator==(const Shot&, const Shot&) = default;
};

/// Makes a shot from `place` along `aim`. A single bullet strays within its spread, and `roll` is the seed for that.
Shot aim_shot(const Rules& rules, WeaponId weapon, Vec place, Angle aim, std::uint64_t roll);

inline int pellets_of(const Shot& shot, const Rules& rules) {
  return load_of(rules.weapon(shot.weapon), shot.boost).pellets;
}

/// Where an effect happens that is set off at `place`. That is never beyond a wall.
Vec centre_of(const Effect& effect, Vec place, Angle heading, const Grid& grid);
/// The shot of a `shoot` effect that is set off at `place`.
Shot shot_of(const Effect& effect, Vec place, Angle heading, const Rules& rules, const Grid& grid);

/// A bullet in the air. It is launched and flown once on the tick of its shot.
struct Flight {
  Vec place;
  Vec velocity;
  Angle heading;
  std::uint8_t ticks_left = 0;
  std::uint8_t bounces_left = 0;
  Path path = Path::straight;  ///< A bullet that has turned back flies straight.
  std::uint8_t life = 0;       ///< What `ticks_left` began as.

  [[nodiscard]] bool ended() const { return ticks_left == 0; }
};

/// Starts pellet number `pellet` of `shot` at the shooter's edge, or at the wall that the muzzle touches.
Flight launch(const Shot& shot, int pellet, const Rules& rules, const Grid& grid);

/// A straight movement within one tick.
struct Sweep {
  Vec from;
  Vec to;
  bool met_wall = false;
  bool turned_back = false;  ///< From here on, the bullet may hit the same bodies again.
  Angle onwards;             ///< The heading at the end, as a wall would turn it.
  Cell wall;                 ///< The one that it met.
};

/// Flies one tick. A wall ends it, or turns it if it may bounce; water does neither.
Sweep fly(Flight& flight, const Grid& grid);

/// Returns when in the tick, from zero to one, a bullet comes nearest to a moving body, if that is within `reach`
/// with no wall between them.
std::optional<Fixed> strike(const Sweep& bullet, const Sweep& body, Fixed reach, const Grid& grid);

/// Whether a `reflect` effect at `centre` catches the bullet.
bool can_reflect(const Flight& flight, Vec centre, Fixed radius, const Grid& grid);

constexpr Vec along(const Sweep& sweep, Fixed part) { return sweep.from + (sweep.to - sweep.from) * part; }

}  // namespace gridfire
