#include "server/sim/saved_build.hpp"

#include <algorithm>

namespace gridfire {
namespace {

template <class Id>
std::optional<Id> id_named(const auto& things, std::string_view name) {
  const auto found = std::ranges::find_if(things, [&](const auto& thing) { return thing.name.str() == name; });
  return found == things.end() ? std::nullopt : std::optional(static_cast<Id>(found - things.begin()));
}

}  // namespace

SavedBuild saved_build(std::string player, const Build& build, const Gunner& gunner, const Rules& rules) {
  SavedBuild saved{.player = std::move(player)};
  if (build.ability) saved.ability = rules.ability(*build.ability).name.str();
  for (const PerkId perk : build.perks) saved.perks.emplace_back(rules.perk(perk).name.str());
  for (const auto& [weapon, ammo, tier] : gunner.slots) {
    if (ammo > 0) saved.weapons.push_back({std::string(rules.weapon(weapon).name.str()), ammo, tier});
  }
  return saved;
}

void restore_build(Enter& entry, const SavedBuild& saved, const Rules& rules) {
  Build& build = entry.build;
  if (!build.ability) build.ability = id_named<AbilityId>(rules.abilities, saved.ability);
  for (const std::string& name : saved.perks) {
    if (const auto perk = id_named<PerkId>(rules.perks, name)) build.perks.try_push_back(*perk);
  }
  Gunner& gunner = entry.gunner.emplace();
  for (const auto& [name, ammo, tier] : saved.weapons) {
    const auto weapon = id_named<WeaponId>(rules.weapons, name);
    if (!weapon || *weapon == starting_weapon || !rules.weapon(*weapon).for_players()) continue;
    const std::optional<int> slot = slot_for(gunner, *weapon, rules);
    if (!slot) continue;
    gunner.slots[*slot] = {*weapon, static_cast<std::int16_t>(std::clamp(ammo, 1, max_ammo)),
                           static_cast<std::uint8_t>(std::clamp(tier, 0, max_tier))};
    gunner.held = static_cast<std::uint8_t>(*slot);
  }
}

}  // namespace gridfire
