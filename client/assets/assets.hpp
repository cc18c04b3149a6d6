#pragma once

#include <SFML/Graphics/Font.hpp>
#include <SFML/Graphics/Image.hpp>

#include <string_view>

#include "client/assets/sprites.hpp"

namespace gridfire {

/// The typeface and the pictures that the program carries within it. Needs a display.
struct Assets {
  Assets();

  /// Inter Medium and Inter Bold.
  sf::Font regular;
  sf::Font bold;
  SpriteSheet sprites;
};

/// Decodes "icon.png", "atlas.png" or "builtin.png", the built-in tiles. Needs no display.
sf::Image embedded_image(std::string_view name);

/// The copyright notice and licence that must go with the typeface.
std::string_view font_licence();

}  // namespace gridfire
