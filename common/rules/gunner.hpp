#pragma once

#include <array>
#include <optional>

#include "common/rules/input.hpp"
#include "common/rules/rules.hpp"

namespace gridfire {

/// One place in a player's inventory. A weapon that never runs out has one round, and an empty slot is all zeros.
struct WeaponSlot {
  WeaponId weapon{};
  std::int16_t ammo = 0;
  std::uint8_t tier = 0;

  friend bool operator==(WeaponSlot, WeaponSlot) = default;
};

/// The first slot always holds the starting weapon, which needs no rounds.
using Inventory = std::array<WeaponSlot, weapon_slots>;

/// The shooting part of a player.
struct Gunner {
  std::uint8_t held = 0;  ///< An index into `slots`.
  Inventory slots{};
  Ticks cooldown{};
  std::uint8_t shots_fired = 0;  ///< It wraps.
  std::uint8_t burst_left = 0;
  Ticks warmth{};  ///< How far the held weapon has charged or spun up.
  Ticks ability_wait{};

  /// The weapon in hand.
  [[nodiscard]] WeaponId weapon() const { return slots[held].weapon; }
  /// Whether `slot` holds a weapon.
  [[nodiscard]] bool has(int slot) const { return slot == 0 || (slot < weapon_slots && slots[slot].ammo > 0); }
  void hold(std::uint8_t slot);
  /// Empties the slot in hand and returns what it held. The player then holds the starting weapon.
  WeaponSlot let_go();

  friend bool operator==(const Gunner&, const Gunner&) = default;
};

/// Calls `visit(field, most)` for each field, where `most` is the highest value of a number or of a slot's rounds.
/// This is the one list of a gunner's fields, and it stops compiling when one is added.
void for_each_field(auto& gunner, auto&& visit) {
  auto& [held, slots, cooldown, shots_fired, burst_left, warmth, ability_wait] = gunner;
  visit(held, weapon_slots - 1);
  visit(slots, max_ammo);
  visit(cooldown, static_cast<int>(max_shootspeed.count()));
  visit(shots_fired, 255);
  visit(burst_left, max_burst - 1);
  visit(warmth, static_cast<int>(max_shootspeed.count()));
  visit(ability_wait, static_cast<int>(max_ability_wait.count()));
}

/// The most rounds that a player carries. One round stands for a weapon that never runs out.
int most_ammo(const Weapon& weapon, const Stats& stats);

/// How long the trigger is held before the weapon has charged or spun up.
inline Ticks warm_up_time(const Weapon& weapon) { return std::max(weapon.charge, weapon.spin_up); }

/// The slot that a pickup of `weapon` would fill: the one that holds it, or else its usual slot, or else the first
/// empty one. There is none if every slot holds another weapon.
std::optional<int> slot_for(const Gunner& gunner, WeaponId weapon, const Rules& rules);

/// How many bullets a player has in the air, by weapon id.
using InFlight = std::array<std::uint16_t, max_weapon_kinds>;

/// Works the held weapon for a tick, and spends a round if it fires.
/// After the last round the player holds the starting weapon.
bool try_fire(Gunner& gunner, bool pulled, const Stats& stats, const Rules& rules, const InFlight& in_flight);

}  // namespace gridfire
