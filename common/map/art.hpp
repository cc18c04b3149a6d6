#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "common/core/bytes.hpp"

namespace gridfire {

constexpr int max_atlas_side = 4096;
constexpr int max_cell_side = 1024;
/// Of one depth.
constexpr int max_quads_in_cell = 64;
constexpr int max_art_pieces = 1 << 19;
constexpr int max_art_stacks = 1 << 21;
constexpr int max_art_sprites = 1 << 17;
/// Of all sprites together.
constexpr int max_art_frames = 1 << 18;
constexpr int max_frame_ms = 3'600'000;

/// Rows of red, green, blue and straight alpha, from the top left.
struct Image {
  int width = 0;
  int height = 0;
  Bytes rgba;

  friend bool operator==(const Image&, const Image&) = default;
};

struct PixelSize {
  int width = 0;
  int height = 0;

  friend bool operator==(PixelSize, PixelSize) = default;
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

/// Where a picture's top left corner is in the atlas, and how long it shows.
struct ArtFrame {
  int x = 0;
  int y = 0;
  int duration_ms = 1;

  friend bool operator==(const ArtFrame&, const ArtFrame&) = default;
};

/// The part of a sprite that falls in one cell.
struct ArtPiece {
  int sprite = 0;
  /// Its source is measured from the corner of the sprite's current frame.
  Quad quad;

  friend bool operator==(const ArtPiece&, const ArtPiece&) = default;
};

/// A piece on top of another stack. Stacks are numbered from one, zero is the empty stack, and `under` is always lower
/// than the stack's own number.
struct ArtStack {
  int under = 0;
  int piece = 0;

  friend bool operator==(const ArtStack&, const ArtStack&) = default;
};

/// A map's own pictures. A map without any is drawn with the built-in tiles.
///
/// However many layers and objects the author drew, each cell holds one number for each depth: that of its stack of
/// pieces. Cells that look alike share a stack, so drawing a cell never searches for what overlaps it.
struct Art {
  /// Every picture in it is ringed by a copy of its edge, so filtering shows no foreign pixel.
  Image atlas;
  PixelSize cell;
  /// Each is its frames, in a loop. A still picture has one.
  std::vector<std::vector<ArtFrame>> sprites;
  std::vector<ArtPiece> pieces;
  std::vector<ArtStack> stacks;
  /// By `Depth`: the stack on each cell, in the order of `Grid::cells`. Empty if nothing is drawn at that depth.
  std::array<std::vector<std::uint32_t>, 2> layers;

  [[nodiscard]] bool empty() const { return atlas.rgba.empty(); }

  friend bool operator==(const Art&, const Art&) = default;
};

/// How many pieces each stack has, by its number.
std::vector<int> stack_heights(const Art& art);

}  // namespace gridfire
