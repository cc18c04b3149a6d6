#include "server/sim/pickups.hpp"

#include "server/sim/players.hpp"

namespace gridfire {
namespace {

constexpr Fixed pickup_reach = tiles(7, 8);
constexpr int health_in_pickup = 50;
constexpr Ticks drop_life = 20s;
constexpr Ticks restock_period{10};

std::uint8_t any_weapon(World& world) {
  const int others = static_cast<int>(world.rules.weapons.size()) - 1;
  return others == 0 ? health_pickup : static_cast<std::uint8_t>(1 + world.random.below(others));
}

/// None for a name that the rules do not have.
std::optional<std::uint8_t> variant_named(const Rules& rules, const std::string& name) {
  if (name == "health") return health_pickup;
  if (name == "ammo") return ammo_pickup;
  for (std::size_t slot = 1; slot < rules.weapons.size(); ++slot) {
    if (rules.weapons[slot].name.str() == name) return static_cast<std::uint8_t>(slot);
  }
  return std::nullopt;
}

void put_out(World& world, Pickup& pickup, Tick due) {
  if (pickup.any_weapon) pickup.variant = any_weapon(world);
  pickup.present = true;
  pickup.life = next_life(pickup.life);
  pickup.due = due;
}

/// Adds up to `rounds`, and says whether there was room for any. One round stands for a weapon that never runs out.
bool load(Gunner& gunner, const Rules& rules, int slot, int rounds) {
  const int before = gunner.ammo[slot];
  gunner.ammo[slot] = static_cast<std::int16_t>(std::min(before + rounds, std::max(rules.weapons[slot].ammo, 1)));
  return gunner.ammo[slot] > before;
}

/// False, and nothing changes, if the player has no use for it.
bool give(Player& player, std::uint8_t variant, const Rules& rules) {
  Gunner& gunner = player.avatar.gunner;
  if (variant == health_pickup) {
    return std::exchange(player.health, std::min(player.health + health_in_pickup, full_health)) < full_health;
  }
  if (variant == ammo_pickup) {
    bool used = false;
    for (int slot = 1; slot < std::ssize(rules.weapons); ++slot) {
      if (gunner.has(slot, rules)) used |= load(gunner, rules, slot, (rules.weapons[slot].ammo + 1) / 2);
    }
    return used;
  }
  if (gunner.held == 0 && !gunner.has(variant, rules)) gunner.held = variant;
  return load(gunner, rules, variant, max_ammo);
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

/// Sooner where a crowd shares few pickups.
Ticks time_to_return(const World& world) {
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
    if (!give(player, pickup.variant, world.rules)) return;
    pickup.present = false;
    pickup.due = entry.item < world.first_drop ? world.now + time_to_return(world) : Tick::max();
    world.tell(world.id_of(player), PickedUp{pickup.variant});
  });
}

}  // namespace

void lay_out_pickups(World& world) {
  for (const Marker& marker : world.map->markers) {
    if (marker.kind != MarkerKind::pickup) continue;
    const std::optional<std::uint8_t> variant = variant_named(world.rules, marker.name);
    world.pickups.push_back({.cell = marker.cell, .variant = variant.value_or(0), .any_weapon = !variant});
  }
  world.first_drop = world.pickups.size();
  if (world.sides() == Sides::party) world.pickups.resize(world.first_drop + 16 + world.players.size() / 2);
}

void restock_pickups(World& world) {
  for (Pickup& pickup : std::span(world.pickups).first(world.first_drop)) {
    if (!pickup.present) put_out(world, pickup, Tick::max());
  }
}

void step_pickups(World& world) {
  if (world.every(restock_period)) {
    for (Pickup& pickup : world.pickups) {
      if (world.now < pickup.due) continue;
      if (pickup.present) {
        pickup = {.life = pickup.life};
      } else {
        put_out(world, pickup, Tick::max());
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
  slot->variant = roll < 5 ? any_weapon(world) : roll < 13 ? ammo_pickup : health_pickup;
  put_out(world, *slot, world.now + drop_life);
  world.lookups.pickups_moved = true;
}

}  // namespace gridfire
