#pragma once

#include "client/platform/window.hpp"

namespace gridfire {

/// One player's part of the window. A picture on it begins with `set_view` or `clear`, and is finished before that of
/// another viewport begins.
class Viewport final : public Surface {
 public:
  explicit Viewport(Window& window) : window_(window) {}

  [[nodiscard]] Vec2i size() const override { return area ? area->size() : window_.size(); }
  [[nodiscard]] float touch_density() const override { return window_.touch_density(); }
  void set_view(Rect view) override {
    window_.set_viewport(area);
    window_.set_view(view);
  }
  void clear(Colour colour) override {
    const Rect whole({}, Vec2(size()));
    set_view(whole);
    const ScreenQuad quad = box_quad(whole, colour);
    draw({&quad, 1}, Blend::replace, nullptr);
  }
  void draw(std::span<const ScreenQuad> quads, Blend blend, const Texture* texture) override {
    window_.draw(quads, blend, texture);
  }

  /// This is in pixels. Without one, the viewport is the whole window.
  std::optional<RectI> area;

 private:
  Window& window_;
};

}  // namespace gridfire
