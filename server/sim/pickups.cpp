#include "server/sim/pickups.hpp"

#include "server/sim/players.hpp"

namespace gridfire {
namespace {

constexpr Fixed pickup_reach = tiles(7, 8);
constexpr int health_in_pickup = 50;
constexpr Ticks drop_life = 20s;
constexpr Ticks restock_period{10};

/// Picks any weapon that players can carry but the starting one, or health if the rules have no other.
Item any_weapon(World& world) {
  auto weapons = world.rules.player_weapons();
  const int others = static_cast<int>(std::ranges::distance(weapons)) - 1;
  if (others == 0) return {PickupKind::health};
  return {.weapon = world.rules.id_of(*std::next(weapons.begin(), 1 + world.random.below(others)))};
}

/// There is no item for the starting weapon, or for a name that the rules lack.
std::optional<Item> item_named(const Rules& rules, const std::string& name) {
  if (name == "health") return Item{PickupKind::health};
  if (name == "ammo") return Item{PickupKind::ammo};
  for (const Weapon& weapon : rules.player_weapons()) {
    if (weapon.name.str() == name && rules.id_of(weapon) != starting_weapon) return Item{.weapon = rules.id_of(weapon)};
  }
  return std::nullopt;
}

void spawn_pickup(World& world, Pickup& pickup, Tick due) {
  if (pickup.any_weapon) pickup.item = any_weapon(world);
  pickup.present = true;
  pickup.life = next_life(pickup.life);
  pickup.due = due;
}

/// Adds up to `rounds`, and says whether there was room for any. One round stands for a weapon that never runs out.
bool load(WeaponSlot& slot, const Rules& rules, int rounds) {
  const int before = slot.ammo;
  slot.ammo = static_cast<std::int16_t>(std::min(before + rounds, std::max(rules.weapon(slot.weapon).ammo, 1)));
  return slot.ammo > before;
}

/// Returns false, and changes nothing, if the player has no use or no room for the item.
bool give(Player& player, Item item, const Rules& rules) {
  Gunner& gunner = player.avatar.gunner;
  if (item.kind == PickupKind::health) {
    return std::exchange(player.health, std::min(player.health + health_in_pickup, full_health)) < full_health;
  }
  if (item.kind == PickupKind::ammo) {
    bool used = false;
    for (WeaponSlot& slot : gunner.slots) {
      if (slot.ammo > 0) used |= load(slot, rules, (rules.weapon(slot.weapon).ammo + 1) / 2);
    }
    return used;
  }
  const std::optional<int> slot = slot_for(gunner, item.weapon, rules);
  if (!slot) return false;
  if (gunner.held == 0 && !gunner.has(*slot)) gunner.held = static_cast<std::uint8_t>(*slot);
  gunner.slots[*slot].weapon = item.weapon;
  return load(gunner.slots[*slot], rules, max_ammo);
}

void index_pickups(World& world) {
  std::vector<SpatialIndex::Entry>& entries = world.lookups.entries;
  entries.clear();
  for (std::uint32_t i = 0; i < world.pickups.size(); ++i) {
    if (i < world.first_drop || world.pickups[i].present)
      entries.push_back({spot_of(centre_of(world.pickups[i].cell)), i});
  }
  world.lookups.pickups.rebuild(entries, world.grid());
  world.lookups.pickups_moved = false;
}

/// Pickups respawn sooner when a crowd shares few of them.
Ticks respawn_delay(const World& world) {
  constexpr int pickups_for_each_player = 3;
  const Ticks usual = world.traits.pickup_return;
  const Ticks shared = usual * static_cast<int>(world.first_drop) / (pickups_for_each_player * world.head_count());
  return std::clamp<Ticks>(shared, 3s, usual);
}

void collect(World& world, Player& player) {
  const Area area = area_around(player.place(), {pickup_reach, pickup_reach});
  world.lookups.pickups.for_each_in(area, [&](SpatialIndex::Entry entry) {
    Pickup& pickup = world.pickups[entry.item];
    if (!pickup.present || !within(centre_of(pickup.cell), player.place(), pickup_reach)) return;
    if (!give(player, pickup.item, world.rules)) return;
    pickup.present = false;
    pickup.due = entry.item < world.first_drop ? world.now + respawn_delay(world) : Tick::max();
    world.send_event(world.id_of(player), PickedUp{pickup.item});
  });
}

}  // namespace

void lay_out_pickups(World& world) {
  for (const Marker& marker : world.map->markers) {
    if (marker.kind != MarkerKind::pickup) continue;
    const std::optional<Item> item = item_named(world.rules, marker.name);
    world.pickups.push_back({.cell = marker.cell, .item = item.value_or(Item{}), .any_weapon = !item});
  }
  world.first_drop = world.pickups.size();
  if (world.sides() == Sides::party) world.pickups.resize(world.first_drop + 16 + world.players.size() / 2);
}

void restock_pickups(World& world) {
  for (Pickup& pickup : std::span(world.pickups).first(world.first_drop)) {
    if (!pickup.present) spawn_pickup(world, pickup, Tick::max());
  }
}

void step_pickups(World& world) {
  if (world.every(restock_period)) {
    for (Pickup& pickup : world.pickups) {
      if (world.now < pickup.due) continue;
      if (pickup.present) {
        pickup = {.life = pickup.life};
      } else {
        spawn_pickup(world, pickup, Tick::max());
      }
    }
  }
  if (world.lookups.pickups_moved) index_pickups(world);
  for (Player& player : world.players) {
    if (player.alive()) collect(world, player);
  }
}

void drop_loot(World& world, const Enemy& enemy) {
  const int roll = world.kind_of(enemy).behaviour == Behaviour::boss ? 0 : world.random.below(100);
  if (roll >= 20) return;
  const auto slot = std::ranges::find(std::span(world.pickups).subspan(world.first_drop), false, &Pickup::present);
  if (std::to_address(slot) == std::to_address(world.pickups.end())) return;
  slot->cell = cell_of(enemy.place);
  slot->item = roll < 5 ? any_weapon(world) : Item{roll < 13 ? PickupKind::ammo : PickupKind::health};
  spawn_pickup(world, *slot, world.now + drop_life);
  world.lookups.pickups_moved = true;
}

}  // namespace gridfire
