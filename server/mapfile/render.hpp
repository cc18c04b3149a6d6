#pragma once

#include <chrono>

#include "common/map/map.hpp"

namespace gridfire {

struct RenderOptions {
  /// The pixels that a cell takes in the picture; zero for the size of the map's own tiles.
  int tile_size = 0;
  bool markers = false;
  std::chrono::milliseconds time{};
  /// Things are drawn with these, and are left out without them.
  const Image* theme_tiles = nullptr;
};

/// Draws `rows` rows of cells from the quads that a client draws. `atlas` is the map's own, or else its theme's.
Image render_rows(const Map& map, const Image& atlas, int first_row, int rows, const RenderOptions& options = {});

/// The whole map as a PNG file, drawn a row of cells at a time. Throws `Error` if it would be too large to open.
Bytes render_png(const Map& map, const Image& atlas, const RenderOptions& options = {});

Bytes encode_png(const Image& image);

}  // namespace gridfire
