#include "client/scene/hiding.hpp"

#include <algorithm>

#include "common/map/ray.hpp"

namespace gridfire {

bool walls_hide_foes(const Frame& frame, const HudState& hud_state) {
  const MatchStatus& match = hud_state.match_state.match;
  return frame.own.id != nobody && facts_of(match.mode).sides != Sides::party && !match.dropping;
}

Point eye_of(const Frame& frame) {
  if (frame.own.watching == nobody) return frame.camera;
  const auto followed = std::ranges::find(frame.bodies, frame.own.watching, &SeenBody::id);
  return followed != frame.bodies.end() ? followed->place : frame.camera;
}

bool is_hidden(const Frame& frame, const HudState& hud_state, const SeenBody& body) {
  const bool foe =
      body.side == Side::hostile && body.state.kind != BodyKind::pickup && body.state.kind != BodyKind::flag;
  if (!foe || !walls_hide_foes(frame, hud_state)) return false;
  const Vec eye = vec_of(eye_of(frame));
  const Vec place = vec_of(body.place);
  if (in_sight(frame.grid(), eye, place)) return false;
  const Vec across = direction(angle_of(place - eye) + degrees(90)) * radius_of(body.state, *frame.rules);
  return !in_sight(frame.grid(), eye, place + across) && !in_sight(frame.grid(), eye, place - across);
}

}  // namespace gridfire
