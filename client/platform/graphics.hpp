#pragma once

// Everything is drawn as coloured, textured quads. The functions that make textures need an open `Window`, and
// throw `Error` if the graphics driver refuses the size.

#include <array>
#include <memory>
#include <span>

#include "client/platform/bitmap.hpp"

namespace gridfire {

struct Vertex {
  Vec2 position;
  Colour colour;
  Vec2 texel;  ///< This counts the texture's pixels from its top left corner.
};

/// The corners go round the quad. A triangle repeats its last.
using ScreenQuad = std::array<Vertex, 4>;
/// A quad is drawn as these two triangles.
constexpr std::array<std::uint8_t, 6> corners_of_triangles{0, 1, 2, 0, 2, 3};

constexpr ScreenQuad box_quad(Rect box, Colour colour, Rect source = {}) {
  const auto corner = [&](float x, float y) {
    return Vertex{{box.left + x * box.width, box.top + y * box.height},
                  colour,
                  {source.left + x * source.width, source.top + y * source.height}};
  };
  return {corner(0, 0), corner(1, 0), corner(1, 1), corner(0, 1)};
}

enum class Blend : std::uint8_t {
  replace,
  alpha,
  /// Colours are already multiplied by their alpha. Filtering then leaves no dark fringes, and a colour with no alpha
  /// adds light, so one batch can both paint and glow.
  premultiplied,
};

/// A picture on the graphics card.
class Texture {
 public:
  virtual ~Texture() = default;
};

/// The texture is filtered smoothly, and clamped at its edges.
std::unique_ptr<Texture> make_texture(const Bitmap& bitmap);
/// Replaces a part of a texture that `make_texture` gave. See `Bitmap::paste`.
void paste_into(Texture& texture, const Bitmap& part, Vec2i corner);

/// A window or a texture that can be drawn on. Drawing allocates only for more quads than ever before.
class Surface {
 public:
  virtual ~Surface() = default;

  [[nodiscard]] virtual Vec2i size() const = 0;
  /// Returns the pixels to a point (a CSS pixel) on a screen that is used by touch, and zero on any other.
  [[nodiscard]] virtual float touch_density() const { return 0; }
  /// Stretches `view` over the whole surface for the draws that follow. At first the view is the surface's pixels.
  virtual void set_view(Rect view) = 0;
  virtual void clear(Colour colour) = 0;
  /// Makes one draw call, or none if there are no quads. `texture` may be null.
  virtual void draw(std::span<const ScreenQuad> quads, Blend blend, const Texture* texture) = 0;
};

class RenderTexture : public Surface {
 public:
  /// Holds what was drawn so far. It is not filtered, and repeats past its edges.
  virtual const Texture& texture() = 0;
  /// Waits for the graphics card, so it is too slow for a frame.
  virtual Bitmap read_pixels() = 0;
};

std::unique_ptr<RenderTexture> make_render_texture(Vec2i size);

}  // namespace gridfire
