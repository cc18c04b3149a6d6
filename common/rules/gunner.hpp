#pragma once

#include <array>

#include "common/rules/rules.hpp"

namespace gridfire {

/// The shooting part of a player. To have a weapon is to have ammunition for it.
struct Gunner {
  std::uint8_t held = 0;  ///< A slot in `Rules::weapons`.
  std::array<std::int16_t, max_weapons> ammo{};
  Ticks cooldown{};
  std::uint8_t shots_fired = 0;  ///< Wraps.

  [[nodiscard]] bool has(int slot, const Rules& rules) const {
    return slot < std::ssize(rules.weapons) && (slot == 0 || ammo[slot] > 0);
  }

  friend bool operator==(const Gunner&, const Gunner&) = default;
};

/// How many bullets of each weapon a player has in the air.
using InFlight = std::array<std::uint16_t, max_weapons>;

/// Spends a round of the held weapon, if it is ready. Falls back on the first weapon when that was the last round.
bool try_fire(Gunner& gunner, const Rules& rules, const InFlight& in_flight);

}  // namespace gridfire
