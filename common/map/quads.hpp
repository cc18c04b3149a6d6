#pragma once

#include <chrono>
#include <vector>

#include "common/map/map.hpp"

namespace gridfire {

struct PixelSize {
  int width = 0;
  int height = 0;
};

struct PixelRect {
  int x = 0;
  int y = 0;
  int width = 0;
  int height = 0;

  friend bool operator==(const PixelRect&, const PixelRect&) = default;
};

/// A piece of an atlas, drawn within one cell.
struct Quad {
  /// In the map's own atlas, or in the built-in one if it has no art.
  PixelRect source;
  /// Inside the cell, whose size is `cell_size`. Art that spans cells comes already cut at their edges.
  PixelRect target;
  /// The source is first mirrored in its diagonal (x and y swap), and then flipped.
  bool flip_diagonal = false;
  bool flip_x = false;
  bool flip_y = false;
  std::uint8_t opacity = 255;

  friend bool operator==(const Quad&, const Quad&) = default;
};

/// Whether a quad is drawn under the players or over them.
enum class Depth : std::uint8_t { below, above };

/// The size of a cell in the pixels of the map's art.
PixelSize cell_size(const Map& map);

/// The most quads that `append_quads` gives for any one cell.
int most_quads(const Map& map, Depth depth);

/// Appends the quads of `cell`, which may lie beyond the edge, bottom first, as they are at `time`. Returns whether
/// they change with time.
bool append_quads(const Map& map, Cell cell, Depth depth, std::chrono::milliseconds time, std::vector<Quad>& quads);

}  // namespace gridfire
