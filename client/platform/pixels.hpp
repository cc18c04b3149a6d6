#pragma once

#include <SFML/Graphics/BlendMode.hpp>
#include <SFML/Graphics/Color.hpp>
#include <SFML/Graphics/Image.hpp>

#include "common/core/bytes.hpp"
#include "common/core/error.hpp"

namespace gridfire {

/// Textures and vertices hold colours already multiplied by their alpha. Filtering then leaves no dark fringes, and a
/// colour with no alpha adds light, so one batch can both paint and glow.
inline sf::BlendMode premultiplied_blend() { return {sf::BlendMode::One, sf::BlendMode::OneMinusSrcAlpha}; }

constexpr std::uint8_t times_alpha(int channel, int alpha) {
  return static_cast<std::uint8_t>((channel * alpha + 127) / 255);
}

inline sf::Color premultiplied(sf::Color colour) {
  colour.r = times_alpha(colour.r, colour.a);
  colour.g = times_alpha(colour.g, colour.a);
  colour.b = times_alpha(colour.b, colour.a);
  return colour;
}

Bytes premultiplied(ByteView rgba);

inline ByteView pixels_of(const sf::Image& image) {
  return {image.getPixelsPtr(), std::size_t{image.getSize().x} * image.getSize().y * 4};
}

/// Gives the texture this size, or throws if the graphics card cannot hold it.
template <class Texture>
void create_texture(Texture& texture, int width, int height) {
  if (!texture.create(width, height)) {
    throw Error("The graphics driver refused a picture of {} x {} pixels. Try a smaller window or a map with less art.",
                width, height);
  }
}

}  // namespace gridfire
