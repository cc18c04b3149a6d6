#include "common/rules/rules.hpp"

namespace gridfire {

bool Perk::is_bargain() const {
  return std::ranges::min(stats.values) < 0 ||
         std::ranges::any_of(triggers, [](const Trigger& trigger) { return trigger.effect.amount < 0; });
}

void Rules::add_weapon(Weapon entry) {
  const auto position = std::ranges::count_if(weapons, &Weapon::for_players);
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

bool Rules::has_all_named_by(const Triggers& triggers) const {
  return std::ranges::all_of(triggers, [&](const Trigger& trigger) {
    const Effect& effect = trigger.effect;
    if (effect.kind == EffectKind::shoot) return effect.what < weapons.size();
    if (effect.kind == EffectKind::leave) return effect.what < props.size();
    return effect.kind != EffectKind::spawn || effect.what < enemies.size();
  });
}

}  // namespace gridfire
