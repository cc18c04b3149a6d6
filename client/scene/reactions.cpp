#include "client/scene/reactions.hpp"

#include <algorithm>
#include <numbers>

#include "common/map/ray.hpp"

namespace gridfire {

void Reactions::advance(const Frame& frame, float seconds) {
  const auto fall = [seconds](float& level, float lasts) { level = std::max(0.F, level - seconds / lasts); };
  constexpr float radians_per_tile = 2.9F;
  for (const SeenBody& body : frame.bodies) {
    Reaction& reaction = by_body_[index_of(body.id)];
    const float hidden = in_sight(frame.map->grid, vec_of(frame.camera), vec_of(body.place)) ? 0 : 1;
    if (reaction.seen != frame_number_) reaction = {.hidden = hidden};
    reaction.hidden += (hidden - reaction.hidden) * std::min(1.F, seconds * 12);
    reaction.seen = frame_number_ + 1;
    fall(reaction.struck, 0.16F);
    fall(reaction.fired, 0.13F);
    fall(reaction.appeared, 0.25F);
    const Offset velocity = offset_of(body.velocity);
    reaction.stride += std::hypot(velocity.x, velocity.y) * seconds * radians_per_tile;
    reaction.stride = std::fmod(reaction.stride, 2 * std::numbers::pi_v<float>);
  }
  ++frame_number_;
}

void Reactions::note(const Cue& cue) {
  Reaction& reaction = by_body_[index_of(cue.body)];
  if (cue.kind == CueKind::shot) reaction.fired = 1;
  if (cue.kind == CueKind::spawn) reaction.appeared = 1;
  if (cue.kind == CueKind::body_hit || cue.kind == CueKind::hurt) {
    reaction.struck = 1;
    reaction.knock = facing_along(cue.direction) * (cue.kind == CueKind::hurt ? -1.F : 1.F);
  }
}

}  // namespace gridfire
