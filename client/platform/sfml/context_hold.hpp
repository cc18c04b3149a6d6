#pragma once

#include <SFML/Window/GlResource.hpp>

namespace gridfire {

/// SFML 2 allocates a guard whenever it binds a texture, unless the thread already has one. This is that guard, kept
/// from frame to frame. Make it while a window or a texture is the active target, and end it before that target.
class ContextHold : private sf::GlResource {
  TransientContextLock guard_;
};

}  // namespace gridfire
