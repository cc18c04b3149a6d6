#pragma once

#include <span>
#include <vector>

#include "client/scene/atmosphere.hpp"
#include "client/scene/painter.hpp"
#include "common/map/thing_tiles.hpp"

namespace gridfire {

/// Holds the light on the ground round the camera, at two nodes to a cell each way. The ground is drawn as a mesh with
/// these colours at its corners, so light costs no pass of its own, no shader and no texture.
class LightMap {
 public:
  explicit LightMap(const Atmosphere& atmosphere);

  /// Lights the view anew. `now` is in seconds, and moves the clouds.
  void update(const Camera& camera, const ThingLayer& things, std::span<const LightSource> lights, double now);

  /// Returns the light on a thing that stands on a cell. It is never so dark that the thing is missed.
  [[nodiscard]] Colour on_thing(Cell cell) const;
  /// Returns quads that cover the camera's view. Each texel is its pixel, moved by `to_texel`.
  std::span<const ScreenQuad> mesh(const Camera& camera, Vec2 to_texel);

 private:
  struct Rgb {
    float r = 0;
    float g = 0;
    float b = 0;
  };

  /// A light this many cells outside the view still falls into it.
  static constexpr int margin = 6;
  static constexpr Cell cells{camera_columns + 1 + 2 * margin, camera_rows + 1 + 2 * margin};
  static constexpr Cell nodes{2 * cells.x, 2 * cells.y};
  /// The view lies between this node and the one as far from the other corner.
  static constexpr int inset = 2 * margin - 1;

  static Rgb rgb_of(std::uint32_t colour, float strength = 1);
  void survey(const ThingLayer& things);
  void spill(Cell cell, Rgb light);
  void shine(const LightSource& light);
  void develop(const Camera& camera, double now);

  Atmosphere atmosphere_;
  Cell first_;
  /// A cell passes all light or none.
  std::vector<float> clear_;
  std::vector<Rgb> gathered_;
  std::vector<Colour> colours_;
  std::vector<ScreenQuad> mesh_;
};

}  // namespace gridfire
