#pragma once

#include "client/audio/mixer.hpp"
#include "client/platform/window.hpp"
#include "client/scene/sprite_batch.hpp"

namespace gridfire {

/// What a scene or a canvas needs to draw. Call `use_virtual_display` first.
struct TestPlatform {
  explicit TestPlatform(Vec2i size = {100, 100}) : window(open_window({size}, [](const InputEvent&) {})) {}

  std::unique_ptr<Window> window;
  SpriteSheet sprites;
  Mixer audio;
};

}  // namespace gridfire
