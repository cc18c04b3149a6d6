#pragma once

#include "common/map/grid.hpp"
#include "common/rules/input.hpp"

namespace gridfire {

struct Rules;

/// A runner's place and velocity are whole multiples of this, so that the wire carries them exactly in few bits.
constexpr Fixed runner_grain = tiles(1, 1024);
constexpr Fixed run_speed = runner_grain * 120;  ///< Seven tiles a second.
constexpr Fixed max_runner_speed = runner_grain * 511;
constexpr Ticks hop_flight{24};
constexpr Ticks hop_period{48};

/// A pull, a chill or a stun that is yet to take hold. The server puts each off until the player's client can have
/// heard of it, so that the client predicts it from its first tick.
struct Hindrance {
  Ticks wait{};  ///< It is zero if nothing is coming.
  Vec pull;      ///< This is the velocity for as long as `pulled`.
  Ticks pulled{};
  Ticks chilled{};
  Ticks stunned{};

  friend bool operator==(const Hindrance&, const Hindrance&) = default;
};

/// The moving part of a player.
struct Runner {
  Vec place;
  Vec velocity;
  Ticks hop_wait{};  ///< Counts down from `hop_period`.
  Vec shore;         ///< Where the present hop began; zero on the ground.
  Ticks flung{};     ///< For this long it keeps its velocity, in a dash or a pull.
  Ticks chilled{};   ///< For this long it runs at half speed.
  Ticks stunned{};   ///< For this long it cannot run or hop.
  Hindrance coming;

  [[nodiscard]] bool airborne() const { return hop_wait > hop_period - hop_flight; }

  friend bool operator==(const Runner&, const Runner&) = default;
};

/// How a body runs where it is.
struct Traction {
  int pace = 0;    ///< This per cent is added to its speed.
  int grip = 100;  ///< Per cent of its acceleration.
  Vec drift;       ///< The floor carries it this far in a tick.
};

/// Leaves the ground, if the last hop is long enough ago.
bool try_hop(Runner& runner);

/// What the thing at `place`, if there is one, makes of a body that runs at `pace`.
Traction traction_at(Vec place, int pace, const Grid& grid, const Rules& rules);

/// Runs towards `heading` for one tick, or brakes without one.
void run(Runner& runner, std::optional<Angle> heading, const Grid& grid, const Traction& traction = {});

/// Sends the runner along `velocity` for `time`, wherever it steers.
void fling(Runner& runner, Vec velocity, Ticks time);

/// Adds to what is coming. If something already is, this takes hold along with that.
void hinder(Runner& runner, const Hindrance& hindrance);

/// Adds knockback to the velocity.
void shove(Runner& runner, Vec push);

/// Returns the height above the ground at `age` into a hop.
Fixed hop_height(Ticks age);

}  // namespace gridfire
