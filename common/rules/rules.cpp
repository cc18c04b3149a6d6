#include "common/rules/rules.hpp"

#include "common/rules/input.hpp"

namespace gridfire {

void Rules::add_weapon(Weapon entry) {
  const auto position = std::ranges::count(weapons, false, &Weapon::for_enemies);
  entry.slot = position < weapon_slots ? static_cast<int>(position) : 1;
  weapons.push_back(entry);
}

void Rules::add_enemy(EnemyKind kind, std::optional<Weapon> gun) {
  if (gun) {
    gun->for_enemies = true;
    gun->muzzle = kind.radius;
    kind.gun = weapon_at(weapons.size());
    weapons.push_back(*gun);
  }
  enemies.push_back(kind);
}

std::optional<int> Rules::enemy_with(WeaponId gun) const {
  const EnemyKind* kind = std::ranges::find(enemies, std::optional(gun), &EnemyKind::gun);
  return kind == enemies.end() ? std::nullopt : std::optional(static_cast<int>(kind - enemies.begin()));
}

}  // namespace gridfire
