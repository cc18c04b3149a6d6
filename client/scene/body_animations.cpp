#include "client/scene/body_animations.hpp"

#include <algorithm>
#include <numbers>

#include "client/scene/hiding.hpp"

namespace gridfire {

void BodyAnimations::advance(const Frame& frame, const HudState& hud_state, float seconds) {
  const auto fall = [seconds](float& level, float lasts) { level = std::max(0.F, level - seconds / lasts); };
  constexpr float radians_per_tile = 2.9F;
  for (const SeenBody& body : frame.bodies) {
    BodyAnimation& animation = by_body_[index_of(body.id)];
    const bool hidden = is_hidden(frame, hud_state, body);
    if (animation.seen != frame_number_)
      animation = {.appeared = body.state.kind == BodyKind::prop ? 1.F : 0, .hidden = 1};
    animation.hidden = hidden ? std::min(1.F, animation.hidden + seconds / 0.12F) : 0;
    animation.seen = frame_number_ + 1;
    fall(animation.struck, 0.16F);
    fall(animation.fired, 0.13F);
    fall(animation.appeared, 0.25F);
    const Offset velocity = offset_of(body.velocity);
    animation.stride += std::hypot(velocity.x, velocity.y) * seconds * radians_per_tile;
    animation.stride = std::fmod(animation.stride, 2 * std::numbers::pi_v<float>);
  }
  ++frame_number_;
}

void BodyAnimations::note(const Cue& cue) {
  BodyAnimation& animation = by_body_[index_of(cue.body)];
  if (cue.kind == CueKind::shot) {
    animation.fired = 1;
    animation.backhand = !animation.backhand;
  }
  if (cue.kind == CueKind::spawn) animation.appeared = 1;
  // A flash ends before the next begins, so that a stream of hits leaves the body its colours.
  if ((cue.kind == CueKind::body_hit || cue.kind == CueKind::hurt) && animation.struck <= 0) {
    animation.struck = 1;
    animation.knock = facing_along(cue.direction) * (cue.kind == CueKind::hurt ? -1.F : 1.F);
  }
}

}  // namespace gridfire
