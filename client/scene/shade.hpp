#pragma once

#include <span>
#include <vector>

#include "client/platform/graphics.hpp"
#include "client/scene/camera.hpp"
#include "common/map/grid.hpp"

namespace gridfire {

/// Finds the ground that walls hide from an eye, as quads that never overlap, so that they can be drawn straight
/// onto the picture. It sweeps the rows of the view outwards from the eye, keeping the directions that walls have
/// blocked so far. The walls' own tops stay lit.
class Shade {
 public:
  Shade();

  /// The quads are in the window's pixels, with premultiplied colours, and are valid until the next call.
  std::span<const ScreenQuad> cast(const Grid& grid, const Camera& camera, Vec eye);

 private:
  /// A range of directions, as pixels sideways for each pixel away from the eye's row. The ends may be infinite.
  struct Wedge {
    float from;
    float to;
  };
  /// Cells of one row, all walls or all open, in pixels from the eye. `near` and `far` are distances.
  struct Run {
    float left;
    float right;
    float near;
    float far;

    [[nodiscard]] Wedge directions() const;
  };

  static void merge(std::vector<Wedge>& wedges, Wedge added);
  void sweep(const Grid& grid, const Camera& camera);
  void shade_open(const Run& run);
  void fill(const Run& run, Wedge wedge);

  Vec2 eye_;
  /// This is one while sweeping down the window, and minus one while sweeping up.
  int way_ = 1;
  /// A shadow's soft edge is this many pixels wide.
  float feather_ = 1;
  /// Each is sorted, and its wedges are apart.
  std::vector<Wedge> blocked_;
  std::vector<Wedge> blocked_after_row_;
  std::vector<Wedge> blocked_in_run_;
  std::vector<ScreenQuad> quads_;
};

}  // namespace gridfire
