#pragma once

#include "server/sim/world.hpp"

namespace gridfire {

/// Writes every body into the history, once all have moved, for bullets to be swept against.
void record_frame(World& world);

/// Brings one player, enemy or prop up to date in the history frame just recorded, after a hit.
void amend_frame(World& world, EntityId id);

/// Fills `Lookups::players`.
void index_players(World& world);

/// Returns the living player that is nearest to `place`, of those within `reach` to each side that `wanted(player)`
/// accepts.
template <class Wanted>
Player* nearest_player(World& world, Vec place, Vec reach, Wanted wanted) {
  Player* nearest = nullptr;
  std::int64_t least = INT64_MAX;
  const auto search = [&](Vec extent) {
    world.lookups.players.for_each_in(area_around(place, extent), [&](SpatialIndex::Entry entry) {
      const std::int64_t distance = squared(place_of(entry.spot) - place);
      if (distance >= least) return;
      Player& player = world.players[entry.item];
      if (!player.alive() || !wanted(player)) return;
      least = distance;
      nearest = &player;
    });
  };
  // In a crowd, a short search first saves going through everyone in reach.
  constexpr Fixed close = tiles(3);
  if (reach.x > close) search({close, close});
  if (least > squared(close)) search(reach);
  return nearest;
}

}  // namespace gridfire
