#include "client/scene/tile_layer.hpp"

#include <utility>

#include "client/assets/palette.hpp"

namespace gridfire {
namespace {

/// Shows where a map's author drew nothing. It tells floor, wall, water and void apart, and makes movement visible.
Colour blank_colour(const Grid& grid, Cell cell, Depth depth) {
  if (depth == Depth::above) return from_rgb(0, 0);
  const std::uint32_t floor = (cell.x + cell.y) % 2 == 0 ? 0x2a323d : 0x2e3743;
  const std::array<std::uint32_t, 4> by_ground{floor, 0x4a5468, 0x1f3d5a, palette::ink};
  return from_rgb(by_ground[static_cast<std::size_t>(grid.at(cell))]);
}

}  // namespace

TileLayer::TileLayer(const Map& map, Depth depth, const TileAtlas& atlas, const ThingLayer& things,
                     const TileAtlas& theme)
    : ring_(map, depth, depth == Depth::below ? &things : nullptr),
      grid_(&map.grid),
      depth_(depth),
      ground_{&atlas, cell_size(map), {}},
      things_{&theme, {tileset::side, tileset::side}, {}} {
  blanks_.reserve(std::size_t{TileRing::columns} * TileRing::rows);
  ground_.quads.reserve(blanks_.capacity() * most_quads(map, depth));
  things_.quads.reserve(blanks_.capacity() * most_thing_quads);
}

void TileLayer::update(const Camera& camera, std::chrono::milliseconds time) {
  if (tile_ != camera.tile()) {
    tile_ = camera.tile();
    canvas_ = make_render_texture(Vec2i(TileRing::columns, TileRing::rows) * tile_);
    ring_.forget();
  }
  const std::span<const Cell> cells = ring_.update(cell_of(camera.focus()), time);
  if (cells.empty()) return;

  blanks_.clear();
  for (const Cell cell : cells) {
    const Cell slot = TileRing::slot_of(cell);
    const Vec2i corner(slot.x * tile_, slot.y * tile_);
    blanks_.push_back(box_quad(Rect(RectI(corner, {tile_, tile_})), blank_colour(*grid_, cell, depth_)));
    for (const Quad& quad : ring_.quads(cell)) append_tile(ground_, quad, corner);
    for (const Quad& quad : ring_.thing_quads(cell)) append_tile(things_, quad, corner);
  }
  canvas_->draw(blanks_, Blend::replace, nullptr);
  for (Tiles* tiles : {&ground_, &things_}) {
    canvas_->draw(tiles->quads, Blend::premultiplied, &tiles->atlas->texture());
    tiles->quads.clear();
  }
}

void TileLayer::append_tile(Tiles& tiles, const Quad& quad, Vec2i corner) const {
  const PixelSize cell = tiles.cell;
  const auto pixel = [&](int x, int y) {
    return Vec2(corner + Vec2i((x * tile_ + cell.width / 2) / cell.width, (y * tile_ + cell.height / 2) / cell.height));
  };
  const Vec2 start = pixel(quad.target.x, quad.target.y);
  const Vec2 size = pixel(quad.target.x + quad.target.width, quad.target.y + quad.target.height) - start;
  if (size.x <= 0 || size.y <= 0) return;

  const Rect source = tiles.atlas->locate(quad.source, quad.flip_diagonal ? Vec2(size.y, size.x) : size);
  const Colour tint{quad.opacity, quad.opacity, quad.opacity, quad.opacity};
  const auto vertex = [&](float x, float y) {
    float u = quad.flip_x ? 1 - x : x;
    float v = quad.flip_y ? 1 - y : y;
    if (quad.flip_diagonal) std::swap(u, v);
    return Vertex{
        start + Vec2(x * size.x, y * size.y), tint, {source.left + u * source.width, source.top + v * source.height}};
  };
  tiles.quads.push_back({vertex(0, 0), vertex(1, 0), vertex(1, 1), vertex(0, 1)});
}

void TileLayer::draw(Surface& target, const Camera& camera, LightMap* light) const {
  const RectI view = camera.view();
  const Vec2i canvas = canvas_->size();
  const RectI source((view.left - camera.origin().x) % canvas.x, (view.top - camera.origin().y) % canvas.y, view.width,
                     view.height);
  if (light != nullptr)
    return target.draw(light->mesh(camera, Vec2(source.corner() - view.corner())), Blend::replace, &canvas_->texture());
  const ScreenQuad quad = box_quad(Rect(view), Colour{}, Rect(source));
  target.draw({&quad, 1}, depth_ == Depth::below ? Blend::replace : Blend::premultiplied, &canvas_->texture());
}

}  // namespace gridfire
