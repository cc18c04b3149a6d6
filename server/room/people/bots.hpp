#pragma once

#include <algorithm>
#include <map>
#include <string>

#include "common/pilot/pilot.hpp"
#include "server/sim/world.hpp"

namespace gridfire {

/// The pilots of a room's bots. Each is shown only what a person in its place would have on the screen.
class Bots {
 public:
  Bots(Level skill, std::uint64_t seed) : skill_(skill), random_{seed} {}

  void add(EntityId player);
  void remove(EntityId player);
  /// It counts for new bots, and for all from the next `restart`.
  void set_skill(Level skill) { skill_ = skill; }
  /// A new match began, so they forget the map.
  void restart();

  /// Sets each bot's input for the tick after `world.now`.
  void think(const World& world, const MatchStatus& status, std::span<Input> inputs_by_id);

 private:
  void gather_bodies(const World& world, EntityId player);
  void gather_shots(const World& world, Vec here);
  /// The allies of people are at least normal, so that an easy setting never makes their game harder.
  [[nodiscard]] Level level() const { return allied_ ? std::max(skill_, Level::normal) : skill_; }

  Level skill_;
  Random random_;
  std::map<EntityId, Pilot> pilots_;
  Pathfinder paths_;
  bool allied_ = false;  ///< A person plays in their party.
  std::vector<Body> bodies_;
  std::vector<SeenShot> shots_;
  SpatialIndex hostile_bullets_;  ///< Items index `World::bullets`.
  std::vector<SpatialIndex::Entry> entries_;
  Tick indexed_at_ = Tick::min();
};

/// A call sign. No two numbers give the same.
std::string bot_name(int number);

}  // namespace gridfire
