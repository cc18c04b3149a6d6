#pragma once

#include <optional>

#include "common/rules/rules.hpp"

namespace gridfire {

/// A perk that was taken twice is listed twice.
using PerkList = BoundedVector<PerkId, max_perks_held>;

/// What a player has chosen.
struct Build {
  Stats stats;  ///< It follows from `perks`, by `stats_of`.
  std::optional<AbilityId> ability;
  PerkList perks;

  [[nodiscard]] bool has_room_for(PerkId perk, const Rules& rules) const {
    return !perks.full() && std::ranges::count(perks, perk) < rules.perk(perk).stacks;
  }

  friend bool operator==(const Build&, const Build&) = default;
};

/// Adds up the perks' stats, and holds each sum within its limits.
Stats stats_of(const PerkList& perks, const Rules& rules);

/// Calls `visit(trigger)` for each trigger that answers the moment.
void for_each_trigger(const Triggers& triggers, When when, auto&& visit) {
  for (const Trigger& trigger : triggers) {
    if (trigger.when == when) visit(trigger);
  }
}

void for_each_trigger(const Build& build, const Rules& rules, When when, auto&& visit) {
  if (when == When::use && build.ability) for_each_trigger(rules.ability(*build.ability).triggers, when, visit);
  for (const PerkId perk : build.perks) for_each_trigger(rules.perk(perk).triggers, when, visit);
}

constexpr int cards_in_offer = 3;

/// The perks of which a player may take one.
struct Offer {
  BoundedVector<PerkId, cards_in_offer> cards;
  int round = 0;  ///< How many perks the player has. A pick names it, so that a double click takes only one.
  int owed = 1;   ///< How many picks the player has left, this one included.
  /// The first card is taken for the player at this tick. A player who is alone has no deadline.
  std::optional<Tick> deadline;

  friend bool operator==(const Offer&, const Offer&) = default;
};

}  // namespace gridfire
