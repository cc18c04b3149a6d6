#pragma once

// How strong an enemy is: by the stage of the run, the party's size, its elite trait and its phase.

#include "server/sim/damage.hpp"

namespace gridfire {

/// Returns null for a boss or an ordinary enemy.
const Elite* elite_of(const World& world, const Enemy& enemy);

/// Returns whether it is one now. A boss never is, and the rules may have none.
bool make_elite(World& world, Enemy& enemy);
/// Makes the enemy an elite, by a chance that grows with the stage.
void roll_elite(World& world, Enemy& enemy);

/// Gives an enemy its full health for the stage and the party, the first time that it is called. A boss makes its
/// entrance.
void grow(World& world, Enemy& enemy);

/// Returns the percentage of their damage that enemies deal.
int enemy_damage(const World& world);
Fixed speed_of(const World& world, const Enemy& enemy);
/// Returns how long the enemy rests where its kind rests for `usual`.
Ticks rest_of(const World& world, const Enemy& enemy, Ticks usual);

void restore_health(Enemy& enemy, int per_cent);
/// Heals an elite that regenerates, for one turn.
void regenerate(const World& world, Enemy& enemy);

/// Whether the attack does nothing: the enemy poses, has its shield in the way, or holds the attacker.
bool deflects(const World& world, const Enemy& enemy, const Attack& attack);

/// Builds differ too much for any one health to suit them all. So a boss takes less damage the further a party is ahead
/// of the shortest fight, and more the further it is behind the longest.
int paced_damage(World& world, const Enemy& boss, int damage);

/// Lets an enemy that has been hurt and lives react: it is knocked back, lets go, or changes phase.
void flinch(World& world, Enemy& enemy, const Attack& attack);

}  // namespace gridfire
