#include "common/rules/gunner.hpp"

#include <utility>

namespace gridfire {
namespace {

/// Charges the weapon or spins it up, and says whether it would fire.
bool warm_up(Gunner& gunner, const Weapon& weapon, bool pulled) {
  if (!pulled) {
    gunner.warmth = std::max(gunner.warmth - Ticks{2}, Ticks{0});
    return false;
  }
  const bool charges = weapon.charge > Ticks{0};
  if (!charges || gunner.cooldown == Ticks{0}) gunner.warmth = std::min(gunner.warmth + Ticks{1}, warm_up_time(weapon));
  return gunner.warmth >= weapon.charge;
}

Ticks wait_after_shot(const Gunner& gunner, const Weapon& weapon, const Stats& stats) {
  Ticks wait = weapon.shootspeed + (gunner.burst_left == 0 ? weapon.rest : Ticks{0});
  if (gunner.warmth < weapon.spin_up)
    wait += wait * 3 * (weapon.spin_up - gunner.warmth).count() / weapon.spin_up.count();
  return std::clamp(Ticks{hastened(wait.count(), stats[Stat::rate])}, Ticks{1}, max_shootspeed);
}

}  // namespace

void Gunner::hold(std::uint8_t slot) {
  if (std::exchange(held, slot) == slot) return;
  warmth = {};
  burst_left = 0;
}

WeaponSlot Gunner::let_go() {
  const WeaponSlot slot = std::exchange(slots[held], {});
  hold(0);
  return slot;
}

int most_ammo(const Weapon& weapon, const Stats& stats) {
  return weapon.ammo == 0 ? 1 : std::clamp(raised(weapon.ammo, stats[Stat::ammo]), 1, max_ammo);
}

std::optional<int> slot_for(const Gunner& gunner, WeaponId weapon, const Rules& rules) {
  std::optional<int> empty;
  for (int slot = 0; slot < weapon_slots; ++slot) {
    if (gunner.slots[slot].weapon == weapon) return slot;
    if (slot < rules.slots && !gunner.has(slot) && (!empty || slot == rules.weapon(weapon).slot)) empty = slot;
  }
  return empty;
}

bool try_fire(Gunner& gunner, bool pulled, const Stats& stats, const Rules& rules, const InFlight& in_flight) {
  const Weapon& weapon = rules.weapon(gunner.weapon());
  const bool wants_to = gunner.burst_left > 0 || warm_up(gunner, weapon, pulled);
  if (!wants_to || gunner.cooldown > Ticks{0} || !gunner.has(gunner.held)) return false;
  if (weapon.most_in_flight > 0 && in_flight[index_of(gunner.weapon())] + weapon.pellets > weapon.most_in_flight) {
    return false;
  }
  gunner.burst_left = static_cast<std::uint8_t>((gunner.burst_left > 0 ? gunner.burst_left : weapon.burst) - 1);
  gunner.cooldown = wait_after_shot(gunner, weapon, stats);
  if (weapon.charge > Ticks{0}) gunner.warmth = {};
  ++gunner.shots_fired;
  if (gunner.held != 0 && weapon.ammo > 0 && --gunner.slots[gunner.held].ammo == 0) gunner.let_go();
  return true;
}

}  // namespace gridfire
