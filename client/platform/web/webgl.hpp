#pragma once

#include <GLES3/gl3.h>

#include <optional>

#include "client/platform/graphics.hpp"

namespace gridfire {

/// Makes WebGL 2 ready on the page's canvas. Throws `Error` if the browser has none.
void open_webgl();
/// Call this when the browser has given back a lost context. Textures upload themselves again when they are next used.
void restore_webgl();
/// Hands the browser what was drawn since the last call. Draws wait for it so that their quads go in one upload,
/// because Firefox maps fresh shared memory and wakes another process for each large one.
void submit_draws();

/// A texture that keeps its pixels in main memory too, so that it outlives a lost context.
class WebTexture : public Texture {
 public:
  /// With no bytes in `pixels`, it is one to draw on: blank, unfiltered and repeating.
  explicit WebTexture(Bitmap pixels);
  WebTexture(const WebTexture&) = delete;
  WebTexture& operator=(const WebTexture&) = delete;
  ~WebTexture() override;

  [[nodiscard]] Vec2i size() const { return pixels_.size; }
  void paste(const Bitmap& part, Vec2i corner);

  /// Brings the graphics card's copy up to date, and binds it.
  void bind() const;
  /// Makes it the target of what is drawn.
  void bind_as_target() const;

 private:
  void release() const;

  Bitmap pixels_;
  mutable GLuint name_ = 0;
  mutable GLuint framebuffer_ = 0;
  mutable int context_number_ = 0;  ///< The names belong to this context.
  /// The rows from the first to before the second have changed since the last upload.
  mutable std::optional<std::pair<int, int>> stale_rows_;
};

/// Where quads go: a texture, or else the canvas.
struct WebTarget {
  const WebTexture* texture = nullptr;
  Vec2i size;
  std::optional<Rect> view;

  void clear(Colour colour) const;
  void draw(std::span<const ScreenQuad> quads, Blend blend, const Texture* source) const;
  void bind() const;

  friend bool operator==(const WebTarget&, const WebTarget&) = default;
};

/// Implements the drawing of a `Window` or a `RenderTexture`.
template <class Interface>
class WebSurface : public Interface {
 public:
  [[nodiscard]] Vec2i size() const override { return target_.size; }
  void set_view(Rect view) override { target_.view = view; }
  void clear(Colour colour) override { target_.clear(colour); }
  void draw(std::span<const ScreenQuad> quads, Blend blend, const Texture* texture) override {
    target_.draw(quads, blend, texture);
  }

 protected:
  WebTarget target_;
};

}  // namespace gridfire
