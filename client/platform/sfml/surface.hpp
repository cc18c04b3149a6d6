#pragma once

#include <SFML/Graphics/RenderTarget.hpp>
#include <SFML/Graphics/Texture.hpp>

#include "client/platform/graphics.hpp"

namespace gridfire {

/// Refers to a texture that its owner keeps alive. Every `Texture` of this platform is one of these.
struct SfmlTexture : Texture {
  explicit SfmlTexture(const sf::Texture* texture = nullptr) : native(texture) {}

  const sf::Texture* native;
};

void draw_quads(sf::RenderTarget& target, std::span<const ScreenQuad> quads, Blend blend, const Texture* texture);

/// Implements the `Surface` part of `Interface` on one of SFML's render targets.
template <class Interface, class Target>
class SfmlSurface : public Interface {
 public:
  [[nodiscard]] Vec2i size() const override {
    return {static_cast<int>(target_.getSize().x), static_cast<int>(target_.getSize().y)};
  }
  void set_view(Rect view) override {
    sf::View native(sf::FloatRect({view.left, view.top}, {view.width, view.height}));
    native.setViewport(viewport_);
    target_.setView(native);
  }
  void clear(Colour colour) override { target_.clear({colour.r, colour.g, colour.b, colour.a}); }
  void draw(std::span<const ScreenQuad> quads, Blend blend, const Texture* texture) override {
    draw_quads(target_, quads, blend, texture);
  }

 protected:
  Target target_;
  sf::FloatRect viewport_{{0, 0}, {1, 1}};  ///< This is in shares of the target's size.
};

}  // namespace gridfire
