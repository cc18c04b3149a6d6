#pragma once

#include <vector>

#include "client/scene/painter.hpp"
#include "client/session/hud_state.hpp"

namespace gridfire {

/// Holds how a body moves beyond what the frame says of it. A level jumps to one at its cue, and falls to zero.
struct BodyAnimation {
  float struck = 0;
  /// The last hit pushed the body this way.
  Offset knock;
  float fired = 0;
  /// Changes with each shot, so that a sword cuts to and fro.
  bool backhand = false;
  float appeared = 0;
  /// Rises to one while it is a foe in the shade, and is zero as soon as it shows.
  float hidden = 0;
  /// The walk cycle is at this many radians.
  float stride = 0;
  /// The body was last in this frame of the scene.
  std::uint32_t seen = 0;
};

class BodyAnimations {
 public:
  /// Begins a frame: moves on the bodies that are in it, and forgets those that were out of view.
  void advance(const Frame& frame, const HudState& hud_state, float seconds);
  void note(const Cue& cue);

  [[nodiscard]] const BodyAnimation& of(EntityId body) const { return by_body_[index_of(body)]; }

 private:
  std::vector<BodyAnimation> by_body_ = std::vector<BodyAnimation>(max_entities + 1);
  std::uint32_t frame_number_ = 1;
};

}  // namespace gridfire
