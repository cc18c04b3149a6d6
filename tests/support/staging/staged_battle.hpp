#pragma once

#include "client/session/frame.hpp"
#include "common/core/random.hpp"
#include "common/rules/terrain.hpp"
#include "server/content/rules_file.hpp"

namespace gridfire {

/// Frames of a fight with the whole catalogue that never ends, with an exact number of bodies and bullets in view. The
/// camera runs round a circle at a player's speed, over the same ground whatever the map's size.
class StagedBattle {
 public:
  static constexpr Duration frame_time = std::chrono::duration_cast<Duration>(Ticks(1));

  /// `map_side` is a multiple of 64.
  StagedBattle(int map_side, int bodies, int bullets, Theme theme = Theme::meadow);
  StagedBattle(const StagedBattle&) = delete;
  StagedBattle& operator=(const StagedBattle&) = delete;

  /// Allocates nothing.
  const Frame& next_frame();

 private:
  Point somewhere_in_view();
  void move(SeenBody& body);
  void fly(SeenBullet& bullet);

  Rules rules_ = default_rules();
  Map map_;
  Terrain terrain_;
  Frame frame_;
  Point middle_;
  Random dice_;
};

}  // namespace gridfire
