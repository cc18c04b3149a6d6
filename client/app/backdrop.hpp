#pragma once

#include "client/session/frame.hpp"
#include "common/core/random.hpp"

namespace gridfire {

/// The skirmish behind the menus: three players who circle a yard and shoot what runs at them. It is a puppet show,
/// and follows none of the game's rules.
class Backdrop {
 public:
  Backdrop();
  Backdrop(const Backdrop&) = delete;
  Backdrop& operator=(const Backdrop&) = delete;

  const Frame& advance(Duration elapsed);

 private:
  void send_in(SeenBody& enemy);
  void move_player(std::size_t index, double seconds);
  void move_enemy(SeenBody& enemy, double seconds);
  /// Returns whether it is spent.
  bool fly(SeenBullet& bullet, double seconds);

  static constexpr std::size_t players = 3;

  Map map_;
  Rules rules_;
  Frame frame_;
  Random random_{7};
  double time_ = 0;
  std::array<double, players> next_shot_{};
};

}  // namespace gridfire
