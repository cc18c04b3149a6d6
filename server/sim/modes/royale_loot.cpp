#include "server/sim/modes/royale_loot.hpp"

#include <algorithm>

#include "server/sim/pickups.hpp"
#include "server/sim/players.hpp"
#include "server/sim/things/building.hpp"

namespace gridfire {
namespace {

constexpr int chest_perk_chance = 50;

/// A perk is taken by walking over it, so none that has a price is loot.
void drop_any_perk(World& world, Vec place) {
  std::optional<PerkId> chosen;
  int suited = 0;
  for (std::size_t i = 0; i < world.rules.perks.size(); ++i) {
    const Perk& perk = world.rules.perks[i];
    if (perk.is_bargain() || (perk.needs_friend && world.settings.squad_size == 1)) continue;
    if (world.random.below(++suited) == 0) chosen = static_cast<PerkId>(i);
  }
  if (chosen) drop_near(world, place, {.kind = PickupKind::perk, .perk = *chosen});
}

}  // namespace

void enrich_chests(World& world) {
  for (const ThingChange& change : world.things.changes) {
    if (change.moment == ThingMoment::touch && world.rules.thing(change.was).gives_loot() &&
        world.random.percent(chest_perk_chance)) {
      drop_any_perk(world, centre_of(change.edit.cell));
    }
  }
}

void spill_belongings(World& world, Player& player) {
  const Vec place = footing(world, player);
  Gunner& gunner = player.avatar.gunner;
  gunner.hold(0);
  for (const WeaponSlot slot : std::exchange(gunner.slots, {})) {
    if (slot.ammo == 0) continue;
    if (Pickup* pickup = drop_near(world, place, {.weapon = slot.weapon, .tier = slot.tier}))
      pickup->rounds = slot.ammo;
  }
  drop_near(world, place, {PickupKind::health});
  const PerkList& perks = player.avatar.build.perks;
  if (!perks.empty()) drop_near(world, place, {.kind = PickupKind::perk, .perk = perks.back()});
}

void land_supplies(World& world, Cell cell) {
  const Vec place = centre_of(cell);
  for (const PickupKind supply : {PickupKind::health, PickupKind::ammo}) {
    Item weapon = any_weapon(world);
    if (weapon.kind == PickupKind::weapon && world.rules.tier_bonus > 0) weapon.tier = max_tier;
    drop_near(world, place, weapon);
    drop_any_perk(world, place);
    drop_near(world, place, {supply});
  }
}

}  // namespace gridfire
