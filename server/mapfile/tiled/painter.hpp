#pragma once

#include <map>
#include <optional>
#include <unordered_map>

#include "common/map/grid.hpp"
#include "server/mapfile/tiled/atlas.hpp"
#include "server/mapfile/tiled/geometry.hpp"
#include "server/mapfile/tiled/work_budget.hpp"

namespace gridfire {

struct PictureFrame {
  ImageView view;
  int duration_ms = 1;
};

/// What a tile or an image layer looks like. Every frame is stretched to `size`.
struct TiledPicture {
  PixelSize size;
  std::vector<PictureFrame> frames;
};

/// How a layer shows what is on it.
struct Brush {
  Rgba tint = no_tint;
  double opacity = 1;
  Depth depth = Depth::below;
};

/// A picture that has been cut at cell edges, and can be put down on any cell.
struct TileStamp {
  struct Part {
    Cell offset;
    int piece = 0;
    /// It is opaque and fills its cell.
    bool hides = false;
  };
  std::vector<Part> parts;
  Depth depth = Depth::below;
};

/// Turns pictures, drawn bottom first anywhere on a map, into `Art`. Throws `Error` past any of its limits.
class ArtPainter {
 public:
  ArtPainter(const Grid& grid, PixelSize cell, std::optional<Rgba> background, WorkBudget& budget);

  /// `place` leads from the picture's pixels to those of cell (0, 0). The picture must outlive the painter.
  TileStamp cut(const TiledPicture& picture, const Affine& place, const Brush& brush);
  /// It costs nothing more, so whoever puts one stamp down many times pays for that, and can do so beforehand.
  void put(const TileStamp& stamp, Cell cell);

  /// The cells that no opaque picture fills, in the order of `Grid::cells`.
  [[nodiscard]] const std::vector<bool>& bare_cells() const { return bare_; }
  /// Returns empty art if nothing but the background was drawn.
  Art finish();

 private:
  /// A sprite as it lies on the map.
  struct Placed {
    int sprite = 0;
    PixelRect box;
    Quad flips;
  };

  Placed placed(const TiledPicture& picture, Affine place, Rgba tint);
  int sprite_of(const TiledPicture& picture, const Affine& place, PixelSize size, Rgba tint);
  std::optional<TileStamp::Part> part_of(const ArtPiece& piece);
  std::uint32_t stacked(std::uint32_t under, int piece, Cell cell);

  const Grid& grid_;
  WorkBudget& budget_;
  AtlasPacker packer_;
  /// Until `finish`, a frame's `x` is its picture's number in `packer_`.
  Art art_;
  std::uint32_t background_ = 0;
  std::vector<bool> bare_;
  int frames_ = 0;
  std::vector<int> heights_{0};
  /// The key has the width and height too, because rounding can make them differ between places on the map.
  std::map<std::tuple<const TiledPicture*, Affine, int, int, Rgba>, int> sprites_;
  std::map<std::array<int, 9>, std::optional<TileStamp::Part>> parts_;
  std::unordered_map<std::uint64_t, std::uint32_t> stacks_;
};

}  // namespace gridfire
