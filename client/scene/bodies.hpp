#pragma once

#include "client/scene/body_animations.hpp"
#include "client/scene/scene_view.hpp"

namespace gridfire {

/// Paints what lies under players, enemies and props: shadows, rings and patches of ground.
void paint_under_bodies(const SceneView& view, const BodyAnimations& animations);
/// Paints all of them but the player's own.
void paint_bodies(const SceneView& view, const BodyAnimations& animations);
/// Paints enemies' warnings and the player's own body, over whatever was painted before.
void paint_over_effects(const SceneView& view, const BodyAnimations& animations);

}  // namespace gridfire
