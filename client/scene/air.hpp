#pragma once

#include "client/scene/atmosphere.hpp"
#include "client/scene/scene_view.hpp"

namespace gridfire {

/// Paints the flames of the theme's lamps, and gives off their light and that of the players' lanterns.
void paint_lamps(const SceneView& view, const Atmosphere& atmosphere);
/// Paints leaves, embers, dust or snow. They have no state: each one's place follows from the time.
void paint_motes(const Painter& painter, const Atmosphere& atmosphere);

}  // namespace gridfire
