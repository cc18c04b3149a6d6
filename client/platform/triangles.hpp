#pragma once

#include <array>
#include <vector>

#include "client/platform/graphics.hpp"

namespace gridfire {

using QuadTriangles = std::array<Vertex, 6>;

/// The corners go round the quad.
constexpr QuadTriangles quad_triangles(const Vertex& a, const Vertex& b, const Vertex& c, const Vertex& d) {
  return {a, b, c, a, c, d};
}

constexpr QuadTriangles box_triangles(Rect box, Colour colour, Rect source = {}) {
  const auto corner = [&](float x, float y) {
    return Vertex{{box.left + x * box.width, box.top + y * box.height},
                  colour,
                  {source.left + x * source.width, source.top + y * source.height}};
  };
  return quad_triangles(corner(0, 0), corner(1, 0), corner(1, 1), corner(0, 1));
}

inline void append_triangles(std::vector<Vertex>& triangles, const QuadTriangles& quad) {
  triangles.insert(triangles.end(), quad.begin(), quad.end());
}

}  // namespace gridfire
