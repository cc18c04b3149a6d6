#pragma once

#include <map>

#include "client/session/playfield.hpp"
#include "server/sim/world.hpp"

namespace gridfire {

/// Holds clients' terrains against the server's.
class TerrainAudit {
 public:
  /// Call it after each of the host's ticks.
  void note(const World& world);
  /// Returns false if the client has had as many edits as there were at its newest snapshot, and its terrain differs.
  bool agrees(const Playfield& field);

  std::int64_t comparisons = 0;

 private:
  struct Truth {
    std::int64_t edits = 0;
    std::uint64_t hash = 0;
  };

  std::map<Tick, Truth> truth_;
  Tick match_began_ = Tick::min();
  Tick noted_;
  std::int64_t edits_ = 0;
};

}  // namespace gridfire
