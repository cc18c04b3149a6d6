#pragma once

#include "server/sim/match.hpp"

namespace gridfire {

/// A card is taken for a player who has not chosen in this long, unless it plays alone.
constexpr Ticks choosing_time = 15s;

/// Owes every player one more perk, and also those who join later.
void offer_perks(World& world);
/// Whether the mode should still wait for somebody to take a card.
bool anyone_choosing(const World& world);

/// Deals cards to those who are owed a perk, and chooses for bots and for those whose time is up.
void step_offers(World& world);

/// Returns false, and changes nothing, if the player has all of that perk that it can.
bool give_perk(World& world, Player& player, PerkId perk);

/// Gives a player who enters as much of `build` as the rules allow, and an ability if it has none.
void take_build(World& world, Player& player, const Build& build);

void obey(World& world, const PickPerk& order);
void obey(World& world, const Equip& order);

}  // namespace gridfire
