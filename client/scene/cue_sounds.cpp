#include "client/scene/cue_sounds.hpp"

#include <algorithm>

#include "client/scene/scene_view.hpp"

namespace gridfire {
namespace {

std::optional<Sound> warning_of(BodyState state, const Rules& rules, const Looks& looks) {
  if (state.kind != BodyKind::enemy) return std::nullopt;
  const EnemyKind& kind = rules.enemies[state.variant];
  const EnemyMove* move = move_of(kind, state.form);
  return kind.boss && move != nullptr ? looks.warning(move->kind) : looks.enemy(state).voice;
}

std::optional<Sound> sound_of(const Cue& cue, const Frame& frame, const Looks& looks) {
  const Rules& rules = *frame.rules;
  // clang-format off
  switch (cue.kind) {
    case CueKind::shot:
    case CueKind::far_shot: return looks.gun(cue.weapon).sound;
    case CueKind::wall_hit: return rules.weapon(cue.weapon).bounces > 0 ? Sound::bounce : Sound::wall_hit;
    case CueKind::body_hit: return Sound::body_hit;
    case CueKind::hit_marker: return cue.damage > 0 ? Sound::hit_confirmed : Sound::bounce;
    case CueKind::kill: return Sound::kill_confirmed;
    case CueKind::hurt: return Sound::hurt;
    case CueKind::death: return Sound::death;
    case CueKind::blast: return Sound::blast;
    case CueKind::pickup: return cue.state.item().kind == PickupKind::health ? Sound::heal : Sound::pickup;
    case CueKind::hop: return Sound::hop;
    case CueKind::land: return Sound::landing;
    case CueKind::spawn: return Sound::spawn;
    case CueKind::wind_up: return warning_of(cue.state, rules, looks);
    case CueKind::effect: return cue.effect == EffectKind::blast ? Sound::blast : looks.sound(cue.effect);
    case CueKind::ability: break;
  }
  // clang-format on
  return frame.own.build.ability ? std::optional(looks.sound(*frame.own.build.ability)) : std::nullopt;
}

/// A cue that concerns only the player is not placed in the world.
bool is_personal(CueKind kind) {
  return kind == CueKind::hit_marker || kind == CueKind::kill || kind == CueKind::hurt || kind == CueKind::pickup ||
         kind == CueKind::ability;
}

/// A small blast is softer and higher than a large one, and so is a small body's death.
float bulk_of(const Cue& cue, const Rules& rules, Sound sound) {
  if (sound == Sound::blast) return std::clamp(static_cast<float>(cue.radius) / 2.5F, 0.4F, 1.F);
  if (sound == Sound::death)
    return std::clamp(static_cast<float>(radius_of(cue.state, rules).to_double()) / 0.38F, 0.5F, 2.F);
  return 1;
}

struct PlacedSound {
  Offset from;
  float gain = 1;
  float pitch = 1;

  [[nodiscard]] float distance() const { return std::hypot(from.x, from.y); }
};

}  // namespace

void play_cues(const Frame& frame, const Looks& looks, Mixer& audio) {
  std::array<std::optional<PlacedSound>, 256> nearest;
  const auto offer = [&](Sound sound, const PlacedSound& placed) {
    std::optional<PlacedSound>& best = nearest[static_cast<std::size_t>(sound)];
    if (!best || placed.distance() < best->distance()) best = placed;
  };
  for (const Cue& cue : frame.cues) {
    const std::optional<Sound> sound = sound_of(cue, frame, looks);
    if (!sound) continue;
    const float bulk = bulk_of(cue, *frame.rules, *sound);
    offer(*sound, {.from = is_personal(cue.kind) ? Offset() : offset_of(cue.place - frame.camera),
                   .gain = std::min(1.F, bulk) * (cue.side == Side::friendly ? 0.55F : 1),
                   .pitch = 1 / std::sqrt(bulk)});
  }
  for (const SeenEdit& edit : frame.edits) {
    const std::optional<Sound> sound = looks.sound(edit.was, edit.is);
    if (sound && is_seen(frame, edit)) offer(*sound, {offset_of(point_of(centre_of(edit.cell)) - frame.camera)});
  }
  for (std::size_t sound = 0; sound < nearest.size(); ++sound) {
    if (const std::optional<PlacedSound>& placed = nearest[sound])
      audio.play(static_cast<Sound>(sound), placed->from, placed->gain, placed->pitch);
  }
}

}  // namespace gridfire
