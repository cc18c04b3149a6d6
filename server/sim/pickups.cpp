#include "server/sim/pickups.hpp"

#include "server/sim/perks.hpp"
#include "server/sim/players.hpp"

namespace gridfire {
namespace {

constexpr Fixed pickup_reach = tiles(7, 8);
constexpr int health_in_pickup = 50;
constexpr int ammo_in_pickup = 50;  ///< Per cent.
constexpr Ticks restock_period{10};

std::uint8_t tier_of_loot(const World& world) {
  return static_cast<std::uint8_t>(world.rules.tier_bonus > 0 ? std::clamp(world.loot_tier, 0, max_tier) : 0);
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
  if (pickup.item.kind == PickupKind::weapon) pickup.item.tier = tier_of_loot(world);
  pickup.present = true;
  pickup.life = next_life(pickup.life);
  pickup.due = due;
}

/// Adds up to `rounds`, and says whether there was room for any.
bool load(WeaponSlot& slot, int rounds, int most) {
  if (slot.ammo >= most || rounds <= 0) return false;
  slot.ammo = static_cast<std::int16_t>(std::min(slot.ammo + rounds, most));
  return true;
}

/// Returns false, and changes nothing, if the player has no use or no room for the pickup.
bool give(World& world, Player& player, const Pickup& pickup) {
  const Rules& rules = world.rules;
  const Item item = pickup.item;
  if (item.kind == PickupKind::perk) return give_perk(world, player, item.perk);
  if (item.kind == PickupKind::health) {
    const int most = player.most_health();
    return std::exchange(player.health, std::min(player.health + health_in_pickup, most)) < most;
  }
  if (item.kind == PickupKind::ammo) return reload(player.avatar, rules, ammo_in_pickup);

  Gunner& gunner = player.avatar.gunner;
  const std::optional<int> number = slot_for(gunner, item.weapon, rules);
  if (!number) return false;
  if (gunner.held == 0 && !gunner.has(*number)) gunner.hold(static_cast<std::uint8_t>(*number));
  WeaponSlot& slot = gunner.slots[*number];
  slot.weapon = item.weapon;
  const bool is_better = std::exchange(slot.tier, std::max(slot.tier, item.tier)) < item.tier;
  return load(slot, pickup.rounds, most_ammo(rules.weapon(item.weapon), player.avatar.build.stats)) || is_better;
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
  const Ticks usual = *world.traits.pickup_return;
  const Ticks shared = usual * static_cast<int>(world.first_drop) / (pickups_for_each_player * world.party_size);
  return std::clamp<Ticks>(shared, 3s, usual);
}

/// A party's enemies drop things. In a royale, so do chests and the dead, all over the map.
std::size_t drops_of_players(const World& world) {
  // Drops get at most half of the ids that are left, so that props and enemies have some too.
  const std::size_t most = (max_entities - world.players.size() - world.first_drop) / 2;
  if (world.sides() == Sides::squads) return 64 + std::min({world.first_drop, world.players.size() * 4, most});
  return world.sides() == Sides::party ? world.players.size() / 2 : 0;
}

void collect(World& world, Player& player) {
  const Area area = area_around(player.place(), {pickup_reach, pickup_reach});
  world.lookups.pickups.for_each_in(area, [&](SpatialIndex::Entry entry) {
    Pickup& pickup = world.pickups[entry.item];
    if (!pickup.present || !within(centre_of(pickup.cell), player.place(), pickup_reach)) return;
    if (pickup.dropper == world.id_of(player) || !give(world, player, pickup)) return;
    pickup.present = false;
    const bool returns = entry.item < world.first_drop && world.traits.pickup_return;
    pickup.due = returns ? world.now + respawn_delay(world) : Tick::max();
    world.send_event(world.id_of(player), PickedUp{pickup.item});
  });
}

}  // namespace

void lay_out_pickups(World& world) {
  for (const Marker& marker : world.map->markers) {
    if (marker.kind != MarkerKind::pickup) continue;
    const std::optional<Item> item = world.traits.weapon_loot ? item_named(world.rules, marker.name) : std::nullopt;
    world.pickups.push_back({.cell = marker.cell, .item = item.value_or(Item{}), .any_weapon = !item});
  }
  world.first_drop = world.pickups.size();
  world.pickups.resize(world.first_drop + (world.grid().has_things() ? 48 : 16) + drops_of_players(world));
}

void restock_pickups(World& world) {
  for (Pickup& pickup : std::span(world.pickups).first(world.first_drop)) {
    if (!pickup.present) spawn_pickup(world, pickup, Tick::max());
  }
}

void renew_pickups(World& world) {
  for (Pickup& pickup : std::span(world.pickups).first(world.first_drop)) spawn_pickup(world, pickup, Tick::max());
}

void step_pickups(World& world) {
  if (world.every(restock_period)) {
    for (Pickup& pickup : world.pickups) {
      if (pickup.dropper != nobody &&
          !within(centre_of(pickup.cell), world.player(pickup.dropper).place(), pickup_reach)) {
        pickup.dropper = nobody;
      }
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
    if (player.alive() && !player.gliding()) collect(world, player);
  }
}

void drop_loot(World& world, const Enemy& enemy) {
  const EnemyKind& kind = world.kind_of(enemy);
  if (kind.lifespan > Ticks{0}) return;
  const Escalation& odds = world.rules.escalation;
  const int any = odds.weapon_drops + odds.ammo_drops + odds.health_drops;
  // A boss always drops a weapon, and an elite always drops something.
  const int roll = kind.boss ? -1 : world.random.below(enemy.rank > 0 ? std::max(any, 1) : 100);
  if (roll >= any && enemy.rank == 0) return;
  const PickupKind supply = roll < odds.weapon_drops + odds.ammo_drops ? PickupKind::ammo : PickupKind::health;
  drop_item(world, cell_of(enemy.place), roll < odds.weapon_drops ? any_weapon(world) : Item{supply});
}

Pickup& drop_item(World& world, Cell cell, Item item) {
  const auto kept_until = [](const Pickup& pickup) { return pickup.present ? pickup.due : Tick::min(); };
  Pickup& pickup = *std::ranges::min_element(std::span(world.pickups).subspan(world.first_drop), {}, kept_until);
  pickup = {.cell = cell,
            .item = item,
            .life = next_life(pickup.life),
            .present = true,
            .due = world.now + world.traits.drop_life};
  world.lookups.pickups_moved = true;
  return pickup;
}

void drop_weapon(World& world, const Player& player, WeaponSlot slot) {
  Pickup& pickup = drop_item(world, cell_of(footing(world, player)), {.weapon = slot.weapon, .tier = slot.tier});
  pickup.rounds = slot.ammo;
  pickup.dropper = world.id_of(player);
}

Item any_weapon(World& world) {
  auto weapons = world.rules.player_weapons();
  const int others = static_cast<int>(std::ranges::distance(weapons)) - 1;
  if (others <= 0 || !world.traits.weapon_loot) return {PickupKind::health};
  const Weapon& weapon = *std::next(weapons.begin(), 1 + world.random.below(others));
  return {.weapon = world.rules.id_of(weapon), .tier = tier_of_loot(world)};
}

bool reload(Avatar& avatar, const Rules& rules, int per_cent) {
  bool used = false;
  for (WeaponSlot& slot : avatar.gunner.slots) {
    const int most = most_ammo(rules.weapon(slot.weapon), avatar.build.stats);
    if (slot.ammo > 0) used |= load(slot, (most * per_cent + 99) / 100, most);
  }
  return used;
}

}  // namespace gridfire
