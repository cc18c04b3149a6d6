#pragma once

#include <SFML/Graphics/RenderTarget.hpp>
#include <SFML/Graphics/Vertex.hpp>

#include <array>
#include <span>
#include <vector>

namespace gridfire {

using QuadTriangles = std::array<sf::Vertex, 6>;

/// The corners go round the quad.
inline QuadTriangles quad_triangles(const sf::Vertex& a, const sf::Vertex& b, const sf::Vertex& c,
                                    const sf::Vertex& d) {
  return {a, b, c, a, c, d};
}

inline QuadTriangles box_triangles(sf::FloatRect box, sf::Color colour, sf::FloatRect source = {}) {
  const auto corner = [&](float x, float y) {
    return sf::Vertex({box.left + x * box.width, box.top + y * box.height}, colour,
                      {source.left + x * source.width, source.top + y * source.height});
  };
  return quad_triangles(corner(0, 0), corner(1, 0), corner(1, 1), corner(0, 1));
}

inline void append_triangles(std::vector<sf::Vertex>& triangles, const QuadTriangles& quad) {
  triangles.insert(triangles.end(), quad.begin(), quad.end());
}

/// One draw call, or none if there is nothing to draw.
inline void draw_triangles(sf::RenderTarget& target, std::span<const sf::Vertex> triangles, const sf::BlendMode& blend,
                           const sf::Texture* texture = nullptr) {
  target.draw(triangles.data(), triangles.size(), sf::Triangles, {blend, sf::Transform::Identity, texture, nullptr});
}

}  // namespace gridfire
