#pragma once

#include <utility>

#include "common/core/angle.hpp"
#include "common/core/ids.hpp"
#include "common/core/time.hpp"
#include "common/map/grid.hpp"
#include "server/sim/attack.hpp"

namespace gridfire {

/// Why an enemy is there.
enum class Duty : std::uint8_t {
  filler,    ///< It makes up `MatchSettings::enemies`, or has a lifespan. No mode waits for its death.
  practice,  ///< It is a target for the warm-up, and never attacks.
  guard,     ///< It sleeps until a player comes near.
  hunter,    ///< It seeks players from anywhere on the map.
};

/// How far an enemy is through its move. Each stage but `walking` lasts until `Enemy::ready_at`.
enum class MoveStage : std::uint8_t {
  walking,
  tunnelling,
  winding,
  firing,  ///< It is between two volleys.
  rushing,
  holding,  ///< It has grabbed its target, and is between two squeezes.
  posing,   ///< A boss makes its entrance or changes phase, and cannot be hurt.
};

/// A slot without health is empty.
struct Enemy {
  Vec place;
  Vec velocity;  ///< It chose this on its last turn.
  Vec push;      ///< Knockback, which dies away.
  int health = 0;
  int most_health = 0;
  Angle facing;
  EntityId target = nobody;  ///< It sleeps without one.
  std::uint8_t kind = 0;
  std::uint8_t life = 0;
  std::uint8_t move = 0;  ///< The index of its present or next move.
  std::uint8_t rank = 0;  ///< As in `form_of`.
  MoveStage stage = MoveStage::walking;
  Duty duty = Duty::filler;
  bool alert = false;   ///< It has noticed a player.
  bool roused = false;  ///< It has grown to suit the party, and has called its pack or made its entrance.
  std::uint8_t attacks = 0;
  std::uint8_t left = 0;     ///< The volleys that it has yet to fire.
  std::uint8_t minions = 0;  ///< Those that it summoned and that still live.
  EntityId summoner = nobody;
  EntityId hurt_by = nobody;  ///< The last player to hurt it.
  Tick ready_at;              ///< When it may next wind up, or its stage ends.
  Tick next_move_at;          ///< When it may next wander off another way, or dodge.
  Tick born_at;               ///< For a boss, when the fight began.
  Tick hurt_at;
  Cell home;
  Afflictions afflictions;

  [[nodiscard]] bool alive() const { return health > 0; }
  [[nodiscard]] bool is_foe() const { return alive() && duty >= Duty::guard; }
  [[nodiscard]] bool stunned() const { return afflictions.stun_beats > 0; }
  [[nodiscard]] bool winding() const { return stage == MoveStage::winding; }
};

/// An enemy that a move or a trigger has called for. It appears when the tick's attacks are over.
struct Arrival {
  int kind = 0;
  Vec place;
  Duty duty = Duty::hunter;
  EntityId summoner = nobody;
};

/// Returns how far the enemy moves on this tick, by its own will and against it, and lets its knockback die away.
inline Vec stride(Enemy& enemy) {
  Afflictions& state = enemy.afflictions;
  if (state.flung_ticks > 0) return --state.flung_ticks > 0 ? enemy.push : std::exchange(enemy.push, {});
  const Vec walk = state.stun_beats > 0 ? Vec{} : state.chill_beats > 0 ? enemy.velocity / 2 : enemy.velocity;
  return walk + std::exchange(enemy.push, enemy.push * 3 / 4);
}

}  // namespace gridfire
