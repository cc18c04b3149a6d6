#pragma once

#include <span>

#include "client/scene/scene_view.hpp"

namespace gridfire {

/// Paints what the mode lays on the ground: the flags' bases, a rallying circle, and a campaign's exits and aims.
void paint_pads(const SceneView& view, std::span<const Marker> sites);

/// Paints the pickups, and the flags that nobody carries.
void paint_items(const SceneView& view);

}  // namespace gridfire
