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

WeaponId Rules::add_gun(Weapon gun, const EnemyKind& kind) {
  gun.for_enemies = true;
  gun.muzzle = kind.radius;
  weapons.push_back(gun);
  return id_of(weapons.back());
}

void Rules::add_first_enemy(EnemyKind kind, std::size_t look, Ticks wind_up, const std::optional<Weapon>& gun) {
  dress_as_first(kind, look, wind_up, gun ? std::optional(add_gun(*gun, kind)) : std::nullopt);
  enemies.push_back(kind);
}

std::optional<int> Rules::enemy_with(WeaponId gun) const {
  const EnemyKind* kind = std::ranges::find_if(enemies, [&](const EnemyKind& one) {
    return std::ranges::count(one.moves, std::optional(gun), &EnemyMove::gun) > 0;
  });
  return kind == enemies.end() ? std::nullopt : std::optional(static_cast<int>(kind - enemies.begin()));
}

ThingId Rules::thing_named(std::string_view name) const { return find_thing(things, name); }

bool Rules::has_all_named_by(const Triggers& triggers) const {
  return std::ranges::all_of(triggers, [&](const Trigger& trigger) {
    const Effect& effect = trigger.effect;
    if (effect.kind == EffectKind::shoot) return effect.what < weapons.size();
    if (effect.kind == EffectKind::leave) return effect.what < props.size();
    if (effect.kind == EffectKind::build) return effect.what < things.size();
    if (effect.kind == EffectKind::drop) return effect.what < pickup_names.size();
    return effect.kind != EffectKind::spawn || effect.what < enemies.size();
  });
}

}  // namespace gridfire
