#pragma once

#include "client/scene/light_map.hpp"
#include "client/scene/scene_view.hpp"

namespace gridfire {

/// Returns how the things of a frame's terrain look. It refers to the frame's grid.
ThingLayer thing_layer_of(const Frame& frame);

/// Paints what stands on cells: crates, doors, keys, bushes and the like. What lies flat is in the `TileRing`.
class StandingThings {
 public:
  /// Begins a frame, and starts the motions of its edits and cues.
  void advance(const Frame& frame, const ThingLayer& things, float seconds);

  /// Paints glows and gives off light, so it comes before the light map is made.
  void paint_glows(const SceneView& view, const ThingLayer& things) const;
  /// `light` may be null.
  void paint(const SceneView& view, const ThingLayer& things, const LightMap* light) const;

 private:
  /// A thing that was struck, or that has taken the place of another.
  struct Motion {
    Cell cell;
    std::optional<ThingLook> was;
    /// This falls from one to zero.
    float left = 0;
  };

  std::array<Motion, 48> motions_;
  std::size_t started_ = 0;
};

}  // namespace gridfire
