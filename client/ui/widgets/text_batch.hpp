#pragma once

#include <array>
#include <optional>
#include <string_view>
#include <vector>

#include "client/platform/font.hpp"

namespace gridfire {

/// Text of one weight and size, measured in pixels, and collected for one draw call. All of ASCII is rasterised at the
/// start, so only the first sight of another character allocates.
class TextBatch {
 public:
  /// `oversampling` is the texels to a pixel. The font must outlive this.
  TextBatch(Font& font, float size, float oversampling);

  [[nodiscard]] bool is_for(const Font& font, float size) const { return font_ == &font && size_ == size; }
  [[nodiscard]] float width_of(std::string_view text) const;
  /// Returns how many bytes of `text` fit in `width`.
  [[nodiscard]] std::size_t fitting(std::string_view text, float width) const;

  /// `start` is level with the middle of the capitals. With `outline`, it adds only what goes behind the letters.
  void add(std::string_view text, Vec2 start, Colour colour, bool outline);
  /// Draws what was added, and forgets it.
  void flush(Surface& target);

 private:
  using AsciiGlyphs = std::array<FontGlyph, '~' - ' ' + 1>;

  [[nodiscard]] float thickness(bool outline) const;
  [[nodiscard]] AsciiGlyphs rasterise_ascii(bool outline) const;
  /// Takes the first run or character off `text`, and returns its width in texels.
  float cut_width(std::string_view& text) const;
  /// Takes the first run or character off `text`.
  FontGlyph cut_glyph(std::string_view& text, bool outline = false) const;

  const Font* font_;
  float size_;
  float oversampling_;
  int texels_;  ///< This is rounded down, so that text is never wider than it was laid out for.
  FontPage* page_;
  AsciiGlyphs plain_;
  std::optional<AsciiGlyphs> outlines_;
  std::vector<ScreenQuad> quads_;
};

}  // namespace gridfire
