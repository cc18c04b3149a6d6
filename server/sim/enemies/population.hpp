#pragma once

#include "server/sim/world.hpp"

namespace gridfire {

/// Puts an enemy in the middle of a cell. It has a body from the next history frame on. Returns null if no id is free.
/// It may move the other enemies in memory.
Enemy* spawn_enemy(World& world, int kind, Cell cell, Duty duty);

/// Calls for `count` enemies round `place`. It is safe at any point of a tick, since they only come with
/// `admit_arrivals`.
void call_enemies(World& world, int kind, int count, Vec place, Duty duty, EntityId summoner = nobody);
void admit_arrivals(World& world);

/// Frees the slot of an enemy that has died.
void bury_enemy(World& world, Enemy& enemy);

/// Removes every enemy that has `duty`.
void dismiss_enemies(World& world, Duty duty);

/// Picks one of the first `among` common kinds, or the first kind if none is common. The rules must have an enemy.
int any_common_kind(World& world, int among = max_enemy_kinds);

/// How plainly players would see an enemy appear on a cell. The worst comes first.
enum class Exposure : std::uint8_t { on_top, close, in_view, hidden };
Exposure exposure_of(World& world, Cell cell);

/// Returns the least exposed of a few cells that `pick()` gives, or none if all of them are on top of a player.
template <class Pick>
std::optional<Cell> least_exposed(World& world, Pick pick) {
  constexpr int tries = 8;
  std::optional<Cell> best;
  Exposure best_exposure = Exposure::on_top;
  for (int i = 0; i < tries && best_exposure != Exposure::hidden; ++i) {
    const Cell cell = pick();
    const Exposure exposure = exposure_of(world, cell);
    if (exposure <= best_exposure) continue;
    best_exposure = exposure;
    best = cell;
  }
  return best;
}

/// The cells that can be walked to from a spawn.
const OpenGround& open_ground_of(World& world);
/// Picks a cell of that ground on which no thing is in the way.
Cell any_open_cell(World& world);

/// Spreads up to `count` enemies of the common kinds over the map, out of sight where it can. Only a foe, which a mode
/// needs, ever appears on top of a player.
void scatter_enemies(World& world, int count, Duty duty);

/// The most enemies that `MatchSettings::enemies` keeps alive on a map: eight for each open cell. Each enemy steers
/// away from its neighbours, so a tick's cost grows with the square of the crowding.
inline int enemy_capacity(const OpenGround& ground) { return ground.size() * 8; }

/// Adds enemies until `MatchSettings::enemies` are alive, or the map is at its capacity.
void top_up_enemies(World& world);

/// Keeps a few harmless targets in sight of the players, for the warm-up.
void set_up_targets(World& world);

}  // namespace gridfire
