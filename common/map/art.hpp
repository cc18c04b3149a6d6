#pragma once

#include "common/core/bytes.hpp"

namespace gridfire {

/// Rows of red, green, blue and straight alpha, from the top left.
struct Image {
  int width = 0;
  int height = 0;
  Bytes rgba;
};

/// A map's own pictures. A map without any is drawn with the built-in tiles.
struct Art {
  Image atlas;

  [[nodiscard]] bool empty() const { return atlas.rgba.empty(); }
};

}  // namespace gridfire
