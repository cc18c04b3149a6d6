#pragma once

#include "client/scene/scene_view.hpp"

namespace gridfire {

/// Paints the bullets of the player and its friends.
void paint_harmless_bullets(const SceneView& view);
void paint_hostile_bullets(const SceneView& view);

}  // namespace gridfire
