#include "client/ui/widgets/text_batch.hpp"

#include <SFML/System/Utf.hpp>

#include <cmath>

#include "client/platform/triangles.hpp"
#include "client/ui/widgets/box.hpp"

namespace gridfire {
namespace {

/// Of the font's size.
constexpr float capital_height = 0.727F;
constexpr float space_width = 0.26F;
constexpr std::size_t expected_letters = 1024;

}  // namespace

TextBatch::TextBatch(const sf::Font& font, float size, float fineness)
    : font_(&font),
      size_(size),
      fineness_(fineness),
      texels_(static_cast<unsigned>(size * fineness_)),
      plain_(rasterise_ascii(false)) {
  triangles_.reserve(6 * expected_letters);
}

TextBatch::Letter TextBatch::rasterise(char32_t character, bool outline) const {
  // Hinting would round the space of small text down to where words run together.
  if (character == ' ') return {.advance = std::ceil(space_width * as_float(texels_))};
  const sf::Glyph& plain = font_->getGlyph(character, texels_, false);
  const float thickness = outline ? std::max(fineness_, std::round(as_float(texels_) / 14)) : 0;
  const sf::FloatRect source(font_->getGlyph(character, texels_, false, thickness).textureRect);
  if (source.width <= 0) return {.advance = plain.advance};
  // An outline is centred on its letter, as versions of SFML disagree on what an outline's bounds are.
  const sf::Vector2f corner{plain.bounds.left + (as_float(plain.textureRect.width) - source.width) / 2,
                            plain.bounds.top + (as_float(plain.textureRect.height) - source.height) / 2};
  // With the clear texel that surrounds it, so that an edge within a pixel is not lost.
  return {.source = {source.left - 1, source.top - 1, source.width + 2, source.height + 2},
          .corner = corner - sf::Vector2f(1, 1),
          .advance = plain.advance};
}

TextBatch::Alphabet TextBatch::rasterise_ascii(bool outline) const {
  Alphabet letters;
  for (char32_t character = ' '; character <= '~'; ++character)
    letters[character - ' '] = rasterise(character, outline);
  return letters;
}

TextBatch::Letter TextBatch::cut_letter(std::string_view& text, bool outline) const {
  sf::Uint32 character = 0;
  text.remove_prefix(sf::Utf8::decode(text.begin(), text.end(), character, '?') - text.begin());
  if (character < ' ' || character > '~') return rasterise(character, outline);
  return (outline ? *outlines_ : plain_)[character - ' '];
}

float TextBatch::width_of(std::string_view text) const {
  float width = 0;
  while (!text.empty()) width += cut_letter(text).advance;
  return width / fineness_;
}

std::size_t TextBatch::fitting(std::string_view text, float width) const {
  float room = (width + 0.5F) * fineness_;
  for (std::string_view rest = text; !rest.empty();) {
    const std::size_t before = text.size() - rest.size();
    room -= cut_letter(rest).advance;
    if (room < 0) return before;
  }
  return text.size();
}

void TextBatch::add(std::string_view text, sf::Vector2f start, sf::Color colour, bool outline) {
  if (outline && !outlines_) outlines_ = rasterise_ascii(true);
  const float baseline = start.y + as_float(texels_) / fineness_ * capital_height / 2;
  for (sf::Vector2f pen = sf::Vector2f(std::round(start.x), std::round(baseline)) * fineness_; !text.empty();) {
    const auto [source, corner, advance] = cut_letter(text, outline);
    const sf::FloatRect place{std::round(pen.x + corner.x) / fineness_, std::round(pen.y + corner.y) / fineness_,
                              source.width / fineness_, source.height / fineness_};
    if (source.width > 0) append_triangles(triangles_, box_triangles(place, colour, source));
    pen.x += advance;
  }
}

void TextBatch::flush(sf::RenderTarget& target) {
  draw_triangles(target, triangles_, sf::BlendAlpha, &font_->getTexture(texels_));
  triangles_.clear();
}

}  // namespace gridfire
