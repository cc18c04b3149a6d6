#pragma once

#include <vector>

#include "client/scene/painter.hpp"

namespace gridfire {

/// How a body moves beyond what the frame says of it. A level jumps to one at its cue, and falls to zero.
struct BodyAnimation {
  float struck = 0;
  /// The way that the last hit pushed it.
  Offset knock;
  float fired = 0;
  float appeared = 0;
  /// Rises to one while walls hide it from the middle of the view.
  float hidden = 0;
  /// Radians through its walk.
  float stride = 0;
  /// The scene's frame in which it was last touched.
  std::uint32_t seen = 0;
};

class BodyAnimations {
 public:
  /// Begins a frame: moves on the bodies that are in it, and forgets those that were out of view.
  void advance(const Frame& frame, float seconds);
  void note(const Cue& cue);

  [[nodiscard]] const BodyAnimation& of(EntityId body) const { return by_body_[index_of(body)]; }

 private:
  std::vector<BodyAnimation> by_body_ = std::vector<BodyAnimation>(max_entities + 1);
  std::uint32_t frame_number_ = 0;
};

}  // namespace gridfire
