#pragma once

#include "server/sim/world.hpp"

namespace gridfire {

/// Takes a royale's ring from round the whole map down to nothing, in moves of equal length. Each is a wait and then a
/// closing, and ends inside the last, centred on a spawn.
class RingCourse {
 public:
  /// Sets `MatchStatus::ring`. The course takes longer for more `players`, and fits within the match's time limit.
  void begin(World& world, int players);
  /// Says whether it has begun a new move.
  bool step(World& world);

  /// From zero.
  [[nodiscard]] int move() const { return move_; }
  [[nodiscard]] int moves() const { return moves_; }
  /// What standing outside costs each second, as a hit's damage.
  [[nodiscard]] int damage() const;

 private:
  void plan_move(World& world, RingStop from) const;

  int move_ = 0;
  int moves_ = 1;
  int first_radius_ = 0;
  Ticks move_time_{};
};

/// Picks one of the map's spawns inside `circle`, or else the one nearest to its centre.
Cell spawn_within(World& world, Circle circle);

}  // namespace gridfire
