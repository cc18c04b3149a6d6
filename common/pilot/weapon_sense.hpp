#pragma once

// What a pilot makes of weapons and abilities. It reads only their data, so a host's new ones need nothing here.

#include "common/core/random.hpp"
#include "common/pilot/perception.hpp"

namespace gridfire {

/// Whether a shot of `weapon` can hurt a target at `range`.
bool suits_range(const Perception& seen, const Weapon& weapon, Fixed range);

/// Returns the distance at which a pilot prefers to fight with `weapon`.
Fixed favourite_range(const Perception& seen, const Weapon& weapon);

/// The result is in proportion to the damage that the weapon in `slot` would do in a second to a dodging target at
/// `range`.
std::int64_t worth_at(const Perception& seen, WeaponSlot slot, Fixed range);

/// Whether the weapon hurts by other means than its bullets, which a shield does not stop.
bool passes_shields(const Weapon& weapon);

/// Returns how much a pilot with `taste` likes a weapon, as a percentage.
inline int liking(std::uint64_t taste, WeaponId weapon) { return Random{taste + index_of(weapon)}.between(80, 140); }

/// Returns the slot that a pilot whose slots are all full would give up for `item`, if that is clearly better.
std::optional<std::uint8_t> slot_to_trade(const Perception& seen, std::uint64_t taste, Item item);

enum class AbilityUse : std::uint8_t { attack, escape, heal };
AbilityUse use_of(const Rules& rules, const Ability& ability);

}  // namespace gridfire
