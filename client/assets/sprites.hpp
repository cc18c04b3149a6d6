#pragma once

#include <SFML/Graphics/Rect.hpp>
#include <SFML/Graphics/RenderTarget.hpp>
#include <SFML/Graphics/Texture.hpp>
#include <SFML/Graphics/Vertex.hpp>

#include <cmath>
#include <cstdint>
#include <span>
#include <vector>

#include "common/rules/rules.hpp"

namespace gridfire {

/// Each is drawn in `art/NAME.svg`. After changing this list or a drawing, run `art/make`.
// clang-format off
enum class Sprite : std::uint8_t {
  // Bodies face right and are about a tile across.
  player_own, player_ally, player_foe, downed, boot, shield,
  wanderer, chaser, gunner, dodger, boss, leg, jaws,
  // Guns as they are held, seen from above.
  held_pistol, held_machine_gun, held_shotgun, held_rifle, held_ricochet, held_rocket,
  // Guns from the side, at most 1.5 tiles by 0.75, for pickups and the HUD.
  pistol, machine_gun, shotgun, rifle, ricochet, rocket,
  health, ammo, flag_ally, flag_foe, base, exit,
  // White, to be tinted.
  tracer, flash, spark, smoke, glow, ring, shockwave, halo, splat, scorch, shard, disc, solid,
  enemy_bullet, missile, fireball,
  // White with a dark outline, a tile across. The arrow points right.
  crosshair, hit_marker, arrow, skull, cross,
  // The emblem and the name, 12 tiles by 2.2.
  logo,
};
// clang-format on

/// A weapon from the side, and from above.
Sprite weapon_sprite(WeaponLook look);
Sprite held_sprite(WeaponLook look);
Sprite enemy_sprite(Behaviour behaviour);

/// How far a sprite reaches from its pivot, in tiles.
sf::FloatRect sprite_bounds(Sprite sprite);

/// The atlas on the graphics card, at full, half and quarter size.
class SpriteSheet {
 public:
  SpriteSheet();

  [[nodiscard]] const sf::Texture& texture() const { return texture_; }

 private:
  sf::Texture texture_;
};

/// Unit vectors, clockwise from the right.
inline sf::Vector2f facing_at(float radians) { return {std::cos(radians), std::sin(radians)}; }
inline sf::Vector2f facing_along(Angle angle) {
  const Vec way = direction(angle);
  return {static_cast<float>(way.x.to_double()), static_cast<float>(way.y.to_double())};
}

/// Where and how one sprite is drawn.
struct Stamp {
  /// Of the sprite's pivot, in pixels. An icon's pivot is its middle.
  sf::Vector2f at;
  /// Pixels for each tile of the sprite: the width and height of a one-tile icon.
  float size = 1;
  /// The unit vector that the sprite's right is turned to.
  sf::Vector2f facing{1, 0};
  sf::Color tint = sf::Color::White;
  /// Along the sprite's own axes. A negative one mirrors it.
  sf::Vector2f stretch{1, 1};
  /// Adds its light to what is under it, and hides nothing.
  bool glows = false;
};

/// Collects sprites and draws them in one call, the first at the bottom. Keeps its memory from frame to frame.
class SpriteBatch {
 public:
  explicit SpriteBatch(std::size_t expected_sprites = 256) { vertices_.reserve(expected_sprites * 6); }

  void add(Sprite sprite, const Stamp& stamp);
  void fill(sf::FloatRect box, sf::Color colour);
  void clear() { vertices_.clear(); }
  /// Draws what was added since `clear`.
  void draw(sf::RenderTarget& target, const SpriteSheet& sheet) const;

  [[nodiscard]] std::span<const sf::Vertex> vertices() const { return vertices_; }

 private:
  std::vector<sf::Vertex> vertices_;
};

}  // namespace gridfire
