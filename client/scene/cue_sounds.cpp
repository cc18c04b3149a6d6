#include "client/scene/cue_sounds.hpp"

#include "client/scene/painter.hpp"
#include "client/scene/styles.hpp"

namespace gridfire {
namespace {

Sound sound_of(const Cue& cue, const Rules& rules) {
  // clang-format off
  switch (cue.kind) {
    case CueKind::shot:
    case CueKind::far_shot: return style_of(rules.weapon(cue.weapon)).sound;
    case CueKind::wall_hit: return rules.weapon(cue.weapon).bounces > 0 ? Sound::bounce : Sound::wall_hit;
    case CueKind::body_hit: return Sound::body_hit;
    case CueKind::hit_marker: return Sound::hit_confirmed;
    case CueKind::kill: return Sound::kill_confirmed;
    case CueKind::hurt: return Sound::hurt;
    case CueKind::death: return Sound::death;
    case CueKind::blast: return Sound::blast;
    case CueKind::pickup: return cue.state.item().kind == PickupKind::health ? Sound::heal : Sound::pickup;
    case CueKind::hop: return Sound::hop;
    case CueKind::land: return Sound::landing;
    case CueKind::spawn: return Sound::spawn;
    case CueKind::effect:
    case CueKind::ability: return Sound::spawn;
    case CueKind::wind_up: break;
  }
  // clang-format on
  return Sound::wind_up;
}

/// A cue that concerns only the player is not placed in the world.
bool is_personal(CueKind kind) {
  return kind == CueKind::hit_marker || kind == CueKind::kill || kind == CueKind::hurt || kind == CueKind::pickup;
}

}  // namespace

void play_cues(const Frame& frame, Mixer& audio) {
  const auto distance = [](Offset offset) { return std::hypot(offset.x, offset.y); };
  std::array<std::optional<Offset>, sound_count> nearest;
  for (const Cue& cue : frame.cues) {
    const Offset from = is_personal(cue.kind) ? Offset() : offset_of(cue.place - frame.camera);
    std::optional<Offset>& best = nearest[static_cast<std::size_t>(sound_of(cue, *frame.rules))];
    if (!best || distance(from) < distance(*best)) best = from;
  }
  for (int sound = 0; sound < sound_count; ++sound) {
    if (nearest[sound]) audio.play(static_cast<Sound>(sound), *nearest[sound]);
  }
}

}  // namespace gridfire
