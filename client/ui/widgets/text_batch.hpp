#pragma once

#include <SFML/Graphics/Font.hpp>
#include <SFML/Graphics/RenderTarget.hpp>
#include <SFML/Graphics/Vertex.hpp>

#include <array>
#include <optional>
#include <string_view>
#include <vector>

namespace gridfire {

/// Text of one weight and size, measured in pixels, and collected for one draw call. All of ASCII is rasterised at the
/// start, so only the first sight of another character allocates.
class TextBatch {
 public:
  /// `fineness` is the texels to a pixel. The font must outlive this.
  TextBatch(const sf::Font& font, float size, float fineness);

  [[nodiscard]] bool is_for(const sf::Font& font, float size) const { return font_ == &font && size_ == size; }
  [[nodiscard]] float width_of(std::string_view text) const;
  /// How many bytes of `text` fit in `width`.
  [[nodiscard]] std::size_t fitting(std::string_view text, float width) const;

  /// `start` is level with the middle of the capitals. With `outline`, it adds only what goes behind the letters.
  void add(std::string_view text, sf::Vector2f start, sf::Color colour, bool outline);
  /// Draws what was added, and forgets it.
  void flush(sf::RenderTarget& target);

 private:
  /// In texels.
  struct Letter {
    sf::FloatRect source;
    sf::Vector2f corner;  ///< From the pen.
    float advance = 0;
  };
  using Alphabet = std::array<Letter, '~' - ' ' + 1>;

  [[nodiscard]] Letter rasterise(char32_t character, bool outline) const;
  [[nodiscard]] Alphabet rasterise_ascii(bool outline) const;
  /// Takes it off the front of `text`.
  Letter cut_letter(std::string_view& text, bool outline = false) const;

  const sf::Font* font_;
  float size_;
  float fineness_;
  unsigned texels_;  ///< Rounded down, so that text is never wider than it was laid out for.
  Alphabet plain_;
  std::optional<Alphabet> outlines_;
  std::vector<sf::Vertex> triangles_;
};

}  // namespace gridfire
