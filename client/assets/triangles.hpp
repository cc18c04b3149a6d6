#pragma once

#include <SFML/Graphics/RenderTarget.hpp>
#include <SFML/Graphics/Vertex.hpp>

#include <span>
#include <vector>

namespace gridfire {

/// The corners go round the quad.
inline void append_quad(std::vector<sf::Vertex>& triangles, const sf::Vertex& a, const sf::Vertex& b,
                        const sf::Vertex& c, const sf::Vertex& d) {
  triangles.insert(triangles.end(), {a, b, c, a, c, d});
}

inline void append_box(std::vector<sf::Vertex>& triangles, sf::FloatRect box, sf::Color colour,
                       sf::FloatRect source = {}) {
  const auto corner = [&](float x, float y) {
    return sf::Vertex({box.left + x * box.width, box.top + y * box.height}, colour,
                      {source.left + x * source.width, source.top + y * source.height});
  };
  append_quad(triangles, corner(0, 0), corner(1, 0), corner(1, 1), corner(0, 1));
}

/// One draw call, or none if there is nothing to draw.
inline void draw_triangles(sf::RenderTarget& target, std::span<const sf::Vertex> triangles, const sf::BlendMode& blend,
                           const sf::Texture* texture = nullptr) {
  target.draw(triangles.data(), triangles.size(), sf::Triangles, {blend, sf::Transform::Identity, texture, nullptr});
}

}  // namespace gridfire
