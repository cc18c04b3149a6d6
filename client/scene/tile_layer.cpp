#include "client/scene/tile_layer.hpp"

#include <utility>

#include "client/assets/palette.hpp"
#include "client/platform/pixels.hpp"
#include "client/platform/triangles.hpp"

namespace gridfire {
namespace {

/// What shows where a map's author drew nothing: enough to tell floor, wall, water and void apart, and to see movement.
sf::Color blank_colour(const Grid& grid, Cell cell, Depth depth) {
  if (depth == Depth::above) return sf::Color::Transparent;
  const std::uint32_t floor = (cell.x + cell.y) % 2 == 0 ? 0x2a323d : 0x2e3743;
  const std::array<std::uint32_t, 4> by_ground{floor, 0x4a5468, 0x1f3d5a, palette::ink};
  return palette::colour(by_ground[static_cast<std::size_t>(grid.at(cell))]);
}

}  // namespace

TileLayer::TileLayer(const Map& map, Depth depth, const TileAtlas& atlas)
    : ring_(map, depth), grid_(&map.grid), depth_(depth), cell_(cell_size(map)), atlas_(&atlas) {
  blanks_.reserve(std::size_t{6} * TileRing::columns * TileRing::rows);
  tiles_.reserve(blanks_.capacity() * most_quads(map, depth));
}

void TileLayer::update(const Camera& camera, std::chrono::milliseconds time) {
  if (tile_ != camera.tile()) {
    tile_ = camera.tile();
    create_texture(canvas_, TileRing::columns * tile_, TileRing::rows * tile_);
    canvas_.setRepeated(true);
    ring_.forget();
  }
  const std::span<const Cell> cells = ring_.update(cell_of(camera.focus()), time);
  if (cells.empty()) return;

  blanks_.clear();
  tiles_.clear();
  for (const Cell cell : cells) {
    const Cell slot = TileRing::slot_of(cell);
    const sf::Vector2i corner(slot.x * tile_, slot.y * tile_);
    append_triangles(
        blanks_, box_triangles(sf::FloatRect(sf::IntRect(corner, {tile_, tile_})), blank_colour(*grid_, cell, depth_)));
    for (const Quad& quad : ring_.quads(cell)) append_tile(quad, corner);
  }
  draw_triangles(canvas_, blanks_, sf::BlendNone);
  draw_triangles(canvas_, tiles_, premultiplied_blend(), &atlas_->texture());
  canvas_.display();
}

void TileLayer::append_tile(const Quad& quad, sf::Vector2i corner) {
  const auto pixel = [&](int x, int y) {
    return sf::Vector2f(corner + sf::Vector2i((x * tile_ + cell_.width / 2) / cell_.width,
                                              (y * tile_ + cell_.height / 2) / cell_.height));
  };
  const sf::Vector2f start = pixel(quad.target.x, quad.target.y);
  const sf::Vector2f size = pixel(quad.target.x + quad.target.width, quad.target.y + quad.target.height) - start;
  if (size.x <= 0 || size.y <= 0) return;

  const sf::FloatRect source = atlas_->locate(quad.source, quad.flip_diagonal ? sf::Vector2f(size.y, size.x) : size);
  const sf::Color tint(quad.opacity, quad.opacity, quad.opacity, quad.opacity);
  const auto vertex = [&](float x, float y) {
    float u = quad.flip_x ? 1 - x : x;
    float v = quad.flip_y ? 1 - y : y;
    if (quad.flip_diagonal) std::swap(u, v);
    return sf::Vertex(start + sf::Vector2f(x * size.x, y * size.y), tint,
                      {source.left + u * source.width, source.top + v * source.height});
  };
  append_triangles(tiles_, quad_triangles(vertex(0, 0), vertex(1, 0), vertex(1, 1), vertex(0, 1)));
}

void TileLayer::draw(sf::RenderTarget& target, const Camera& camera) const {
  const sf::IntRect view = camera.view();
  const sf::Vector2i canvas(canvas_.getSize());
  const sf::IntRect source((view.left - camera.origin().x) % canvas.x, (view.top - camera.origin().y) % canvas.y,
                           view.width, view.height);
  draw_triangles(target, box_triangles(sf::FloatRect(view), sf::Color::White, sf::FloatRect(source)),
                 depth_ == Depth::below ? sf::BlendNone : premultiplied_blend(), &canvas_.getTexture());
}

}  // namespace gridfire
