#include <SFML/Graphics/Image.hpp>
#include <SFML/Graphics/RenderTexture.hpp>

#include <algorithm>
#include <cstddef>
#include <utility>
#include <vector>

#include "client/platform/sfml/surface.hpp"
#include "client/platform/sfml/versions.hpp"
#include "common/core/error.hpp"

namespace gridfire {
namespace {

static_assert(sizeof(Vertex) == sizeof(sf::Vertex) && offsetof(Vertex, colour) == offsetof(sf::Vertex, color) &&
                  offsetof(Vertex, texel) == offsetof(sf::Vertex, texCoords),
              "vertices are handed to SFML as they are");

void allocate(auto& texture, Vec2i size) {
  if (!resize_texture(texture, size)) {
    throw Error("The graphics driver refused a picture of {} x {} pixels. Try a smaller window or a map with less art.",
                size.x, size.y);
  }
}

Bitmap bitmap_of(const sf::Image& image) {
  const sf::Vector2i size(image.getSize());
  return {{size.x, size.y}, {image.getPixelsPtr(), image.getPixelsPtr() + sizeof(Colour) * size.x * size.y}};
}

class UploadedTexture : public SfmlTexture {
 public:
  explicit UploadedTexture(const Bitmap& bitmap) {
    allocate(texture_, bitmap.size);
    paste(bitmap, {});
    texture_.setSmooth(true);
    native = &texture_;
  }

  void paste(const Bitmap& part, Vec2i corner) { upload(texture_, part, corner); }

 private:
  sf::Texture texture_;
};

class SfmlRenderTexture : public SfmlSurface<RenderTexture, sf::RenderTexture> {
 public:
  explicit SfmlRenderTexture(Vec2i pixels) {
    allocate(target_, pixels);
    target_.setRepeated(true);
  }

  void clear(Colour colour) override {
    changed_ = true;
    SfmlSurface::clear(colour);
  }
  void draw(std::span<const ScreenQuad> quads, Blend blend, const Texture* texture) override {
    changed_ = true;
    SfmlSurface::draw(quads, blend, texture);
  }
  const SfmlTexture& texture() override {
    if (std::exchange(changed_, false)) target_.display();
    return texture_;
  }
  Bitmap read_pixels() override { return bitmap_of(texture().native->copyToImage()); }

 private:
  SfmlTexture texture_{&target_.getTexture()};
  bool changed_ = false;
};

sf::BlendMode blend_mode_of(Blend blend) {
  if (blend == Blend::premultiplied) return {sf::BlendMode::Factor::One, sf::BlendMode::Factor::OneMinusSrcAlpha};
  return blend == Blend::alpha ? sf::BlendAlpha : sf::BlendNone;
}

}  // namespace

void draw_quads(sf::RenderTarget& target, std::span<const ScreenQuad> quads, Blend blend, const Texture* texture) {
  // SFML draws neither quads nor from indices.
  static std::vector<Vertex> triangles(1 << 16);
  triangles.resize(std::max(triangles.size(), quads.size() * corners_of_triangles.size()));
  std::size_t count = 0;
  for (const ScreenQuad& quad : quads) {
    for (const std::size_t corner : corners_of_triangles) triangles[count++] = quad[corner];
  }
  sf::RenderStates states(blend_mode_of(blend));
  if (texture != nullptr) states.texture = static_cast<const SfmlTexture*>(texture)->native;
  target.draw(reinterpret_cast<const sf::Vertex*>(triangles.data()), count, sf::PrimitiveType::Triangles, states);
}

std::unique_ptr<Texture> make_texture(const Bitmap& bitmap) { return std::make_unique<UploadedTexture>(bitmap); }

void paste_into(Texture& texture, const Bitmap& part, Vec2i corner) {
  static_cast<UploadedTexture&>(texture).paste(part, corner);
}

std::unique_ptr<RenderTexture> make_render_texture(Vec2i size) { return std::make_unique<SfmlRenderTexture>(size); }

Bitmap decode_png(ByteView file) {
  sf::Image image;
  if (!image.loadFromMemory(file.data(), file.size()))
    throw Error("A built-in picture is damaged. Build the game again.");
  return bitmap_of(image);
}

}  // namespace gridfire
