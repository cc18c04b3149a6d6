#include "client/platform/font.hpp"

#include <SFML/Graphics/Font.hpp>

#include <map>

#include "client/platform/sfml/surface.hpp"
#include "common/core/error.hpp"

namespace gridfire {
namespace {

class SfmlFont : public Font {
 public:
  explicit SfmlFont(ByteView file) {
    if (!font_.loadFromMemory(file.data(), file.size()))
      throw Error("A built-in font is damaged. Build the game again.");
  }

  FontGlyph glyph(char32_t character, int size, float outline) override {
    const sf::Glyph plain = font_.getGlyph(character, size, false);
    const sf::FloatRect source(font_.getGlyph(character, size, false, outline).textureRect);
    if (source.width <= 0) return {.advance = plain.advance};
    // An outline is centred on its letter, as versions of SFML disagree on what an outline's bounds are.
    const sf::FloatRect letter(plain.textureRect);
    const Vec2 corner{plain.bounds.left + (letter.width - source.width) / 2,
                      plain.bounds.top + (letter.height - source.height) / 2};
    // The clear texel round the glyph is included, so that an edge within a pixel is not lost.
    return {.source = {source.left - 1, source.top - 1, source.width + 2, source.height + 2},
            .corner = corner - Vec2(1, 1),
            .advance = plain.advance};
  }

  const Texture& texture(int size) override { return pages_.try_emplace(size, &font_.getTexture(size)).first->second; }

 private:
  sf::Font font_;
  std::map<int, SfmlTexture> pages_;
};

}  // namespace

std::unique_ptr<Font> load_font(ByteView file) { return std::make_unique<SfmlFont>(file); }

}  // namespace gridfire
