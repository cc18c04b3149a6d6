#include "client/assets/sprites.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "client/assets/assets.hpp"
#include "client/platform/pixels.hpp"
#include "client/platform/triangles.hpp"

namespace gridfire {
namespace {

/// In the pixels of the full-size atlas. The pivot is measured from the region's corner.
struct AtlasRegion {
  float x, y, width, height, pivot_x, pivot_y;
};

#include "client/assets/atlas.inc"
static_assert(std::size(atlas_regions) == static_cast<std::size_t>(Sprite::logo) + 1, "run client/assets/art/make");

/// The smaller copies lie below the full one. Choosing one copy for each sprite is sharper than the card's own blend of
/// two, and half the work for a software renderer.
struct AtlasCopy {
  int x, y, shrink;
};
constexpr std::array<AtlasCopy, 3> atlas_copies{{{0, 0, 1}, {0, atlas_height, 2}, {atlas_width / 2, atlas_height, 4}}};

/// The smallest copy that need not be enlarged.
const AtlasCopy& copy_for(float pixels_per_tile) {
  return atlas_copies[pixels_per_tile > atlas_tile / 2 ? 0 : pixels_per_tile > atlas_tile / 4 ? 1 : 2];
}

const AtlasRegion& region_of(Sprite sprite) { return atlas_regions[static_cast<std::size_t>(sprite)]; }

Bytes halved(const Bytes& rgba, int width) {
  const std::size_t row = std::size_t{4} * width;
  Bytes half;
  half.reserve(rgba.size() / 4);
  for (std::size_t top = 0; top < rgba.size(); top += 2 * row) {
    for (std::size_t pixel = top; pixel < top + row; pixel += 8) {
      for (std::size_t at = pixel; at < pixel + 4; ++at) {
        half.push_back(
            static_cast<std::uint8_t>((rgba[at] + rgba[at + 4] + rgba[at + row] + rgba[at + row + 4] + 2) / 4));
      }
    }
  }
  return half;
}

/// Guns and enemies are listed in the order of their enumerations in the rules.
Sprite sprite_after(Sprite first, int steps) { return static_cast<Sprite>(static_cast<int>(first) + steps); }

/// A player who is given the enemies' shot holds a pistol.
int gun_number(WeaponLook look) { return look == WeaponLook::orb ? 0 : static_cast<int>(look); }

}  // namespace

Sprite weapon_sprite(WeaponLook look) { return sprite_after(Sprite::pistol, gun_number(look)); }
Sprite held_sprite(WeaponLook look) { return sprite_after(Sprite::held_pistol, gun_number(look)); }

static_assert(static_cast<int>(Sprite::leg) - static_cast<int>(Sprite::wanderer) == behaviour_names.size(),
              "each behaviour needs a sprite, in the same order");
Sprite enemy_sprite(Behaviour behaviour) { return sprite_after(Sprite::wanderer, static_cast<int>(behaviour)); }

sf::FloatRect sprite_bounds(Sprite sprite) {
  const AtlasRegion& region = region_of(sprite);
  return {-region.pivot_x / atlas_tile, -region.pivot_y / atlas_tile, region.width / atlas_tile,
          region.height / atlas_tile};
}

SpriteSheet::SpriteSheet() {
  create_texture(texture_, atlas_width, atlas_height + atlas_height / 2);
  texture_.setSmooth(true);
  Bytes pixels = premultiplied(pixels_of(embedded_image("atlas.png")));
  for (const AtlasCopy& copy : atlas_copies) {
    if (copy.shrink > 1) pixels = halved(pixels, 2 * atlas_width / copy.shrink);
    texture_.update(pixels.data(), atlas_width / copy.shrink, atlas_height / copy.shrink, copy.x, copy.y);
  }
}

void SpriteBatch::add(Sprite sprite, const Stamp& stamp) {
  const AtlasRegion& region = region_of(sprite);
  const AtlasCopy& copy = copy_for(stamp.size * std::abs(stamp.stretch.y));
  const sf::Vector2f right = stamp.facing * (stamp.size * stamp.stretch.x / atlas_tile);
  sf::Vector2f down = stamp.facing * (stamp.size * stamp.stretch.y / atlas_tile);
  down = {-down.y, down.x};
  sf::Color colour = premultiplied(stamp.tint);
  if (stamp.glows) colour.a = 0;

  const float scale = 1.F / static_cast<float>(copy.shrink);
  // SFML's constructors are not inline, so the corners are copies of one vertex.
  const sf::Vertex base(stamp.at, colour,
                        sf::Vector2f(region.x, region.y) * scale + sf::Vector2f(sf::Vector2i(copy.x, copy.y)));
  const auto corner = [&](float x, float y) {
    sf::Vertex vertex = base;
    vertex.position += right * (x - region.pivot_x) + down * (y - region.pivot_y);
    vertex.texCoords += sf::Vector2f(x, y) * scale;
    return vertex;
  };
  append_triangles(vertices_, quad_triangles(corner(0, 0), corner(region.width, 0), corner(region.width, region.height),
                                             corner(0, region.height)));
}

void SpriteBatch::fill(sf::FloatRect box, sf::Color colour) {
  const AtlasRegion& solid = region_of(Sprite::solid);
  append_triangles(vertices_,
                   box_triangles(box, premultiplied(colour), {solid.x + solid.pivot_x, solid.y + solid.pivot_y, 0, 0}));
}

void SpriteBatch::draw(sf::RenderTarget& target, const SpriteSheet& sheet) const {
  draw_triangles(target, vertices_, premultiplied_blend(), &sheet.texture());
}

}  // namespace gridfire
