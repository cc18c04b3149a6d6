#include "common/rules/gunner.hpp"

#include <utility>

namespace gridfire {

std::optional<int> slot_for(const Gunner& gunner, WeaponId weapon, const Rules& rules) {
  std::optional<int> empty;
  for (int slot = 0; slot < weapon_slots; ++slot) {
    if (gunner.slots[slot].weapon == weapon) return slot;
    if (!gunner.has(slot) && (!empty || slot == rules.weapon(weapon).slot)) empty = slot;
  }
  return empty;
}

bool try_fire(Gunner& gunner, const Rules& rules, const InFlight& in_flight) {
  if (gunner.cooldown > Ticks{0} || !gunner.has(gunner.held)) return false;
  const Weapon& weapon = rules.weapon(gunner.weapon());
  const int airborne = in_flight[index_of(gunner.weapon())];
  if (weapon.most_in_flight > 0 && airborne + weapon.pellets > weapon.most_in_flight) return false;
  gunner.cooldown = weapon.shootspeed;
  ++gunner.shots_fired;
  if (gunner.held != 0 && weapon.ammo > 0 && --gunner.slots[gunner.held].ammo == 0) {
    gunner.slots[std::exchange(gunner.held, 0)] = {};
  }
  return true;
}

}  // namespace gridfire
