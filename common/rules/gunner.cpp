#include "common/rules/gunner.hpp"

namespace gridfire {

bool try_fire(Gunner& gunner, const Rules& rules, const InFlight& in_flight) {
  if (gunner.cooldown > Ticks{0} || !gunner.has(gunner.held, rules)) return false;
  const Weapon& weapon = rules.weapons[gunner.held];
  if (weapon.most_in_flight > 0 && in_flight[gunner.held] + weapon.pellets > weapon.most_in_flight) return false;
  gunner.cooldown = weapon.shootspeed;
  ++gunner.shots_fired;
  if (gunner.held != 0 && weapon.ammo > 0 && --gunner.ammo[gunner.held] == 0) gunner.held = 0;
  return true;
}

}  // namespace gridfire
