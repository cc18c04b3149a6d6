#pragma once

#include <memory>

#include "client/audio/mixer.hpp"
#include "client/scene/sprite_batch.hpp"
#include "client/session/frame.hpp"
#include "client/session/hud_state.hpp"

namespace gridfire {

/// A backdrop makes no sound and never shakes. As nobody gains by what it shows, it fills a window of any shape.
enum class SceneUse : std::uint8_t { play, backdrop };

/// Draws the world and plays its sounds. It takes at most fourteen draw calls, and allocates only when the map or the
/// window's size changes.
class Scene {
 public:
  /// The sprites and the mixer must outlive the scene.
  Scene(const SpriteSheet& sprites, Mixer& audio, SceneUse use = SceneUse::play);
  ~Scene();

  void set_shake(bool shakes) { shakes_ = shakes; }
  /// Without flashes, shots and blasts give no sudden light, a hit body only pales, and torches burn steadily.
  void set_flashes(bool flashes) { flashes_ = flashes; }

  /// Covers the whole target: in play, as `Camera(target.size(), vec_of(frame.camera))` maps it. Plays the frame's
  /// cues, so each frame is drawn once. `elapsed` is the game time since the last call: zero holds all effects still.
  void draw(Surface& target, const Frame& frame, const HudState& hud_state, Duration elapsed);

 private:
  struct MapState;

  const SpriteSheet* sprites_;
  Mixer* audio_;
  SceneUse use_;
  bool shakes_ = use_ == SceneUse::play;
  bool flashes_ = true;
  /// This holds all that belongs to one map.
  std::unique_ptr<MapState> map_state_;
};

}  // namespace gridfire
