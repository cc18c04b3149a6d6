#pragma once

#include "server/sim/world.hpp"

namespace gridfire {

/// Enemies think in turns, each once in this long, and keep to what they chose in between.
constexpr Ticks thinking_period{8};

/// An awake enemy's turn to think or attack: what it knows of its target, and what it can do.
class Turn {
 public:
  Turn(World& in, Enemy& of);

  World& world;
  Enemy& enemy;
  const EnemyKind& kind;
  const Weapon* const gun;  ///< It is null if the enemy only bites.
  const Player& target;
  const Vec to_target;

  [[nodiscard]] bool nearer_than(Fixed distance) const { return squared(to_target) < squared(distance); }
  /// Whether the target has the enemy on its screen, with no wall between them.
  [[nodiscard]] bool in_view();
  [[nodiscard]] bool in_biting_reach(Fixed spare = {});

  void walk(Angle heading, Fixed speed);
  void stand() { enemy.velocity = {}; }
  /// Walks to the target: straight if it can, or else along a flow field.
  void approach(Fixed speed);
  /// Walks on, and turns at random now and then or when the way is blocked.
  void roam(Fixed speed);
  /// Faces where to shoot at the target.
  void take_aim();

  /// Starts the warning for an attack, if the enemy has rested and is in view.
  bool wind_up();
  /// Fires its gun, but never from off the target's screen.
  void shoot(Angle aim);
  /// Waits about `time` before the next wind-up, more or less by difficulty.
  void rest(Ticks time);

 private:
  std::optional<bool> in_view_;
};

/// What sets one behaviour apart from another.
struct Mind {
  /// This runs on each of an alert enemy's turns, also while it winds up.
  void (*think)(Turn&);
  /// This runs when a wind-up ends.
  void (*attack)(Turn&);
};

extern const Mind wanderer_mind;
extern const Mind chaser_mind;
extern const Mind gunner_mind;
extern const Mind dodger_mind;
extern const Mind boss_mind;

/// Bites if it can, and otherwise fires one shot the way the enemy faces.
void shoot_ahead(Turn& turn);
/// Hurts the target if it is still in reach. Says whether it was.
bool bite(Turn& turn);

}  // namespace gridfire
