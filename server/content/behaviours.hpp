#pragma once

#include "common/rules/rules.hpp"

namespace gridfire {

/// Ready-made minds, which are all that version 1 of the rules has.
enum class Behaviour : std::uint8_t { wanderer, chaser, gunner, dodger, boss };
constexpr auto behaviour_names = std::to_array<std::string_view>({"wanderer", "chaser", "gunner", "dodger", "boss"});

/// A biter begins its wind-up this far from its target, and stops at the second distance.
inline Fixed biting_reach(const EnemyKind& kind) { return kind.radius + player_radius + bite_gap + tiles(1, 2); }
inline Fixed biting_gap_kept(const EnemyKind& kind) { return biting_reach(kind) - tiles(3, 4); }

/// Gives `kind` the look, gait and moves of a behaviour. `move` has their wind-up, gun and bite.
EnemyKind behaving_as(Behaviour behaviour, EnemyKind kind, EnemyMove move, const Rules& rules);

}  // namespace gridfire
