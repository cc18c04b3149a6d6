#pragma once

// The simulation says what has happened by calling `trigger`. That only queues effects, so it is safe anywhere.

#include "server/sim/world.hpp"

namespace gridfire {

/// A friend this near meets `Condition::near_friend`.
constexpr Fixed friend_reach = tiles(4);

/// Queues the effect of each trigger that answers the moment.
void trigger(World& world, const Triggers& triggers, When when, const Occasion& occasion);
/// Does the same for the perks and the ability of the occasion's owner, if that is a player.
void trigger_build(World& world, When when, const Occasion& occasion);
/// Does the same for the owner's build or kind, whichever it has.
void trigger_owner(World& world, When when, const Occasion& occasion);

/// An occasion that a body makes by itself, where it stands and the way that it faces.
Occasion occasion_of(const World& world, const Player& player);
Occasion occasion_of(const World& world, const Enemy& enemy);
Occasion occasion_of(const World& world, EntityId player_or_enemy);

/// Calls `visit(thing)` for those of `things` whose beat falls on this tick.
void for_each_on_beat(const World& world, auto& things, auto&& visit) {
  const auto period = static_cast<std::size_t>(beat.count());
  for (std::size_t i = (world.now - world.first_tick).count() % period; i < things.size(); i += period)
    visit(things[i]);
}

}  // namespace gridfire
