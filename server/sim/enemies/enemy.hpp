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
  filler,  ///< It makes up `MatchSettings::enemies`. No mode waits for its death.
  guard,   ///< It sleeps until a player comes near.
  hunter,  ///< It seeks players from anywhere on the map.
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
  Duty duty = Duty::filler;
  bool alert = false;    ///< It has noticed a player.
  bool winding = false;  ///< It attacks at `ready_at`.
  bool roused = false;   ///< It has done what its kind does on first noticing a player.
  std::uint8_t attacks = 0;
  Tick ready_at;      ///< When it may next wind up, or the wind-up ends.
  Tick next_move_at;  ///< When it may next wander off another way, or dodge.
  Cell home;
  Afflictions afflictions;
  std::uint8_t form = 0;  ///< Its body shows this, and these flags.
  std::uint16_t flags = 0;

  [[nodiscard]] bool alive() const { return health > 0; }
  [[nodiscard]] bool is_foe() const { return alive() && duty != Duty::filler; }
};

/// Returns how far the enemy moves on this tick, by its own will and against it, and lets its knockback die away.
inline Vec stride(Enemy& enemy) {
  Afflictions& state = enemy.afflictions;
  if (state.flung_ticks > 0) return --state.flung_ticks > 0 ? enemy.push : std::exchange(enemy.push, {});
  const Vec walk = state.stun_beats > 0 ? Vec{} : state.chill_beats > 0 ? enemy.velocity / 2 : enemy.velocity;
  return walk + std::exchange(enemy.push, enemy.push * 3 / 4);
}

}  // namespace gridfire
