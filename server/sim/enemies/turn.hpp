#pragma once

#include "server/sim/world.hpp"

namespace gridfire {

/// Enemies think in turns, each once in this long, and keep to what they chose in between.
constexpr Ticks thinking_period{8};
/// Collision with the map uses at most this radius, so that every enemy fits through a door.
constexpr Fixed widest_hull = tiles(7, 16);

/// An awake enemy's turn to think or attack: what it knows of its target, and what it can do.
class Turn {
 public:
  Turn(World& in, Enemy& of);

  World& world;
  Enemy& enemy;
  const EnemyKind& kind;
  Player& target;
  /// It leads to a decoy, if one is near.
  const Vec to_target;

  /// The enemy's kind must have a move.
  [[nodiscard]] const EnemyMove& move() const { return kind.moves[enemy.move]; }
  /// Whether its next move throws something over walls.
  [[nodiscard]] bool lobs() const;
  [[nodiscard]] bool nearer_than(Fixed distance) const { return squared(to_target) < squared(distance); }
  /// Whether the target has the enemy well within its screen.
  [[nodiscard]] bool on_screen() const;
  /// Whether it is on the screen, with no wall between them.
  [[nodiscard]] bool in_view();

  /// Turns towards `heading`, as far as its kind can in one turn.
  void face(Angle heading);
  void walk(Angle heading, Fixed speed);
  void stand() { enemy.velocity = {}; }
  /// Whether nothing but grass lies between it and `way` further on.
  [[nodiscard]] bool can_walk(Vec way) const;
  /// Walks to the target: straight if it can, or else along a flow field.
  void approach(Fixed speed);
  /// Faces where to attack the target.
  void take_aim();

  /// Calls `visit(other)` for each other living enemy within `reach` to each side.
  template <class Visit>
  void for_each_neighbour(Fixed reach, Visit visit) {
    const HistoryFrame& frame = *world.history.at(world.now - Ticks{1});
    frame.index.for_each_in(area_around(enemy.place, {reach, reach}), [&](SpatialIndex::Entry entry) {
      if (entry.item < world.first_enemy()) return;
      Enemy& other = world.enemy(entity_at(entry.item));
      if (other.alive() && &other != &enemy) visit(other);
    });
  }

 private:
  std::optional<bool> in_view_;
};

}  // namespace gridfire
