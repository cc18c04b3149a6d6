#pragma once

#include "client/scene/body_animations.hpp"

namespace gridfire {

/// Paints the players and the enemies, with their shadows, health and warnings.
void paint_bodies(const Painter& painter, const Frame& frame, const BodyAnimations& animations);

}  // namespace gridfire
